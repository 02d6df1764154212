#include "trainer/data/schedule.h"

#include <cmath>
#include <numbers>

namespace corpusmill {

Schedule::Schedule(const TrainingSettings& settings)
    : steps_(settings.max_steps),
      ramp_(static_cast<uint64_t>(settings.warmup_fraction * static_cast<double>(steps_))),
      peak_rate_(settings.learning_rate),
      first_length_(settings.sequence_length),
      first_batch_(settings.global_batch),
      grows_(settings.grow_sequences) {}

double Schedule::learning_rate(uint64_t step) const {
  constexpr double kFloor = 0.1;
  const auto ratio = [](uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<uint64_t>(whole, 1));
  };
  if (step < ramp_) return peak_rate_ * ratio(step, ramp_);
  if (step >= steps_ - ramp_) return peak_rate_ * kFloor * ratio(steps_ - step, ramp_);
  return peak_rate_ *
         (kFloor + (1 - kFloor) / 2 * (1 + std::cos(std::numbers::pi * ratio(step - ramp_, steps_ - ramp_))));
}

double Schedule::mask_rate(uint64_t step) const {
  return 0.30 - 0.15 * static_cast<double>(step) / static_cast<double>(steps_);
}

uint32_t Schedule::growth(uint64_t step) const {
  if (!grows_ || step * 10 < steps_ * 7) return 1;
  return step * 10 < steps_ * 9 ? 2 : 4;
}

}  // namespace corpusmill
