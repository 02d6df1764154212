#pragma once

#include "contract/train_bert.h"

namespace corpusmill {

/// Everything that changes with the step, which counts completed updates.
class Schedule {
 public:
  explicit Schedule(const TrainingSettings& settings);

  uint64_t steps() const { return steps_; }
  double learning_rate(uint64_t step) const;
  double mask_rate(uint64_t step) const;
  /// 1, then 2 from 70% of the steps, then 4 from 90%. The length grows and the batch shrinks by it.
  uint32_t growth(uint64_t step) const;
  uint32_t length(uint64_t step) const { return first_length_ * growth(step); }
  uint32_t longest_length() const { return length(steps_ - 1); }
  uint32_t batch(uint64_t step) const { return std::max(first_batch_ / growth(step), 1U); }
  /// The sequences of `length` in a micro-batch, which holds about as many tokens as `micro_batch` of the first length.
  size_t rows_in_pass(size_t micro_batch, uint32_t length) const {
    return std::max<size_t>(micro_batch * first_length_ / length, 1);
  }

 private:
  uint64_t steps_;
  uint64_t ramp_;
  double peak_rate_;
  uint32_t first_length_;
  uint32_t first_batch_;
  bool grows_;
};

}  // namespace corpusmill
