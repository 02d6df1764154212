#pragma once

#include "bert/parameters.h"

namespace corpusmill {

/// LAMB, or AdamW, which is the same without the trust ratio. Nothing in an update waits for the device.
class Optimizer {
 public:
  /// From a task's `train.*` settings. `plain` keeps to LibTorch's operators even on a CPU.
  Optimizer(const Parameters& parameters, const Json& settings, bool plain = false);

  /// The gradients' L2 norm, before clipping.
  double gradient_norm() const;
  /// Clips the gradients, applies update number `step` + 1, and clears them.
  void update(uint64_t step, double learning_rate, double gradient_norm);
  /// Both moments, as views.
  NamedTensors state() const;
  /// The same, in the parameters' flat layout.
  std::vector<Tensor> flat_state() const { return {mean_, variance_}; }

 private:
  const Parameters& parameters_;
  bool is_plain_;
  bool uses_trust_ratio_;
  double weight_decay_;
  double max_gradient_norm_;
  Tensor mean_;
  Tensor variance_;
};

}  // namespace corpusmill
