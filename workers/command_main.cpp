#include <sys/wait.h>

#include <cstdlib>

#include "task/worker.h"

namespace corpusmill {
namespace {

/// The line is the user's own shell text. Our paths reach it as variables, so it need not quote them into itself.
void run_command(Worker& worker) {
  const std::string line = worker.setting<std::string>("command");
  fs::current_path(worker.folder().root());
  setenv("CORPUSMILL_OUTPUT", worker.folder().root().c_str(), 1);
  setenv("CORPUSMILL_LANGUAGE", worker.setting<std::string>("language").c_str(), 1);
  setenv("CORPUSMILL_CPUS", std::to_string(worker.threads()).c_str(), 1);
  setenv("CORPUSMILL_COMMAND", line.c_str(), 1);
  const int status = std::system("exec bash -c \"$CORPUSMILL_COMMAND\"");  // NOLINT(bugprone-command-processor)
  if (WIFSIGNALED(status)) throw Error(Cause::error, "the command died of signal {}", WTERMSIG(status));
  if (status != 0) throw Error(Cause::error, "the command exited with status {}", WEXITSTATUS(status));
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::worker_main(argc, argv, corpusmill::run_command); }
