#pragma once

#include <chrono>
#include <cstdio>

#include "contract/run_folder.h"

namespace corpusmill {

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
