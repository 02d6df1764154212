#pragma once

#include <ctime>
#include <string>
#include <vector>

#include "base/log.h"

namespace corpusmill {

/// What this process has used so far.
inline double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// A probe's `main`.
inline int probe_main(int argc, char** argv, void (*probe)(const std::vector<std::string>& arguments)) {
  try {
    probe({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    log("error: {}", error.what());
    return 1;
  }
}

}  // namespace corpusmill
