#pragma once

#include <cstdio>

#include "state/run_status.h"

namespace corpusmill {

/// The state of a folder's run, or of all its languages. It takes a fixed number of Slurm calls.
class StatusReport {
 public:
  explicit StatusReport(const RunFolder& top);

  State state() const { return state_; }
  /// Whether anything is still queued or running, or may be.
  bool is_active() const { return active_; }
  const Json& json() const { return json_; }
  std::string text() const;

 private:
  State state_ = State::done;
  bool active_ = false;
  Json json_;
};

/// Reports progress on stderr until nothing is queued or running, then prints the status. Returns the exit status.
int wait_for_jobs(const RunFolder& top, std::FILE* out);

/// Pauses between two looks at a run, for longer as time goes by, since each look asks the controller.
class Backoff {
 public:
  void sleep();

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace corpusmill
