#include "reporting/waiting.h"

#include <algorithm>
#include <thread>

#include "base/log.h"
#include "reporting/status_report.h"
#include "reporting/status_text.h"

namespace corpusmill {

void Backoff::sleep() {
  using namespace std::chrono_literals;
  std::this_thread::sleep_for(
      std::clamp<std::chrono::nanoseconds>((std::chrono::steady_clock::now() - started_) / 20, 500ms, 60s));
}

int wait_for_jobs(const RunFolder& top, std::FILE* out) {
  std::fflush(stdout);
  std::string last;
  for (Backoff backoff;; backoff.sleep()) {
    const StatusReport report(top);
    if (!report.is_active()) {
      fmt::print(out, "{}", report.text());
      return report.state() == State::done ? 0 : 1;
    }
    if (std::string line = progress_line(report.json()); line != last) log("{}", last = std::move(line));
  }
}

}  // namespace corpusmill
