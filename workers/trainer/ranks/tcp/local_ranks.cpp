#include "trainer/ranks/tcp/local_ranks.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>

#include "base/strings.h"
#include "trainer/ranks/ranks.h"

namespace corpusmill {
namespace {

/// Passes `signals` on to the ranks until they have ended. The first to fail ends the others.
int watch_over(std::set<pid_t> ranks, const sigset_t& signals) {
  int result = 0;
  while (!ranks.empty()) {
    int number = sigwaitinfo(&signals, nullptr);
    int status = 0;
    while (ranks.erase(waitpid(-1, &status, WNOHANG)) > 0) {
      if (result == 0) result = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    if (result != 0) number = SIGKILL;
    if (number < 0 || number == SIGCHLD) continue;
    for (const pid_t rank : ranks) kill(rank, number);
  }
  return result;
}

}  // namespace

int Ranks::launch(const std::string& count, std::vector<std::string> command) {
  const uint64_t size = parse_whole(count).value_or(0);
  if (size < 1 || size > 4096) throw Error(Cause::usage, "--ranks must be from 1 to 4096, not {}", count);
  command.front() = fs::read_symlink("/proc/self/exe");
  setenv(kCountVariable, count.c_str(), /*overwrite=*/1);
  setenv(kLocalStartVariable, fmt::format("{}.{}", getpid(), std::random_device()()).c_str(), /*overwrite=*/1);
  unsetenv("SLURM_STEP_NUM_NODES");

  sigset_t signals;
  sigset_t before;
  sigemptyset(&signals);
  for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGUSR1, SIGUSR2}) sigaddset(&signals, number);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &signals, &before);
  std::set<pid_t> ranks;
  for (uint64_t rank = 0; rank < size; ++rank) {
    setenv(kLocalRankVariable, std::to_string(rank).c_str(), /*overwrite=*/1);
    const pid_t child = fork();
    if (child < 0) throw_errno("start", command.front());
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      sigprocmask(SIG_SETMASK, &before, nullptr);
      execute(command);
    }
    ranks.insert(child);
  }
  return watch_over(std::move(ranks), signals);
}

}  // namespace corpusmill
