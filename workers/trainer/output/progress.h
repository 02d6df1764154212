#pragma once

#include <fmt/format.h>

#include <cmath>

namespace corpusmill {

/// "step 20/200, loss 7.125, 3 min left"
inline std::string progress_text(uint64_t step, uint64_t steps, double loss, double seconds_per_step) {
  const long seconds = std::lround(static_cast<double>(steps - step) * seconds_per_step);
  const long hours = seconds / 3600;
  const std::string left = seconds < 120 ? fmt::format("{} s", seconds)
                           : hours < 2   ? fmt::format("{} min", seconds / 60)
                           : hours < 48  ? fmt::format("{} h {} min", hours, seconds / 60 % 60)
                                         : fmt::format("{} d {} h", hours / 24, hours % 24);
  return fmt::format("step {}/{}, loss {:.3f}, {} left", step, steps, loss, left);
}

}  // namespace corpusmill
