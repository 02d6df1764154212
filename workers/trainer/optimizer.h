#pragma once

#include "trainer/kernels/rows.h"
#include "trainer/parameters.h"

namespace corpusmill {

/// LAMB, or AdamW, which is the same without the trust ratio. Nothing in an update waits for the device.
class Optimizer {
 public:
  struct Rules {
    bool uses_trust_ratio;
    double weight_decay;
    double max_gradient_norm;
  };

  /// It is added to the gradients' norm in clipping, and to the root of the variance.
  static constexpr double kEpsilon = 1e-6;

  /// `plain` keeps to LibTorch's operators even on a CPU.
  Optimizer(const Parameters& parameters, const TrainingSettings& settings, bool plain = false);

  /// As `Learner::update`.
  Tensor update(uint64_t step, double learning_rate);

  const Rules& rules() const { return rules_; }
  /// The gradients' L2 norm, as a double.
  Tensor gradient_norm() const;
  /// The constants of update number `step` + 1, without clipping.
  static kernels::AdamStep adam_step(uint64_t step);

  /// Both moments, as views.
  NamedTensors state() const;
  /// The moments in the parameters' flat layout.
  const Tensor& mean() const { return mean_; }
  const Tensor& variance() const { return variance_; }

 private:
  void update_moments(uint64_t step, const Tensor& gradient_norm);

  const Parameters& parameters_;
  bool is_plain_;
  Rules rules_;
  Tensor mean_;
  Tensor variance_;
};

}  // namespace corpusmill
