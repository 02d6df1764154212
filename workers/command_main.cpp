#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "contract/command.h"
#include "runtime/worker_main.h"

namespace corpusmill {
namespace {

/// Slurm signals every process of a job; the local backend, when it is killed, reaches only this one.
void stop_whole_group(int number) {
  std::signal(number, SIG_DFL);
  kill(0, number);
}

/// The line is the user's own shell text. Our paths reach it as variables, so it need not quote them into itself.
void run_command(Worker& worker, const RunCommand& task) {
  fs::current_path(worker.folder().root());
  setenv("CORPUSMILL_OUTPUT", worker.folder().root().c_str(), 1);
  setenv("CORPUSMILL_LANGUAGE", task.language.c_str(), 1);
  setenv("CORPUSMILL_CPUS", std::to_string(worker.threads()).c_str(), 1);
  // In some versions of Slurm, srun does not inherit the job's CPUs for each task.
  if (const char* cpus = std::getenv("SLURM_CPUS_PER_TASK")) setenv("SRUN_CPUS_PER_TASK", cpus, 0);
  setenv("CORPUSMILL_COMMAND", task.line.c_str(), 1);
  if (getpgrp() == getpid()) std::signal(SIGTERM, stop_whole_group);
  const int status = std::system("exec bash -c \"$CORPUSMILL_COMMAND\"");  // NOLINT(bugprone-command-processor)
  if (WIFSIGNALED(status)) throw Error(Cause::error, "the command died of signal {}", WTERMSIG(status));
  if (status != 0) throw Error(Cause::error, "the command exited with status {}", WEXITSTATUS(status));
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  return corpusmill::worker_main(argc, argv, {corpusmill::stage(corpusmill::run_command)});
}
