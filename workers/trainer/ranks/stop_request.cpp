#include "trainer/ranks/stop_request.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "base/atomic_file.h"

namespace corpusmill {
namespace {

std::atomic<bool> was_terminated = false;
std::atomic<bool> was_warned = false;

}  // namespace

void StopRequest::catch_signals() {
  for (const int number : {SIGTERM, SIGINT}) std::signal(number, [](int) { was_terminated = true; });
  for (const int number : {SIGUSR1, SIGUSR2}) std::signal(number, [](int) { was_warned = true; });
}

StopRequest StopRequest::received() { return {was_terminated, was_warned}; }

void ask_for_requeue() {
  // An exit status could not say it: srun reports that of the ranks that it kills.
  if (const char* mark = std::getenv("CORPUSMILL_REQUEUE_MARK")) write_file(mark, "");
}

}  // namespace corpusmill
