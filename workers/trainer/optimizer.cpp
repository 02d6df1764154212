#include "trainer/optimizer.h"

namespace corpusmill {

Optimizer::Optimizer(const Parameters& parameters, const TrainingSettings& settings, bool plain)
    : parameters_(parameters),
      is_plain_(plain || !parameters.weights().is_cpu()),
      rules_{.uses_trust_ratio = settings.optimizer == "lamb",
             .weight_decay = settings.weight_decay,
             .max_gradient_norm = settings.max_gradient_norm},
      mean_(at::zeros_like(parameters.weights())),
      variance_(at::zeros_like(parameters.weights())) {}

Tensor Optimizer::gradient_norm() const {
  // One long float32 sum on a CPU loses digits, so blocks are summed first.
  const Tensor of_blocks = at::linalg_vector_norm(parameters_.gradients().view({-1, 64}), 2, 1);
  return at::linalg_vector_norm(of_blocks, 2, {}, false, at::kDouble);
}

kernels::AdamStep Optimizer::adam_step(uint64_t step) {
  constexpr double kMeanDecay = 0.9;
  constexpr double kVarianceDecay = 0.98;
  const auto updates = static_cast<double>(step + 1);
  const double mean_correction = 1 - std::pow(kMeanDecay, updates);
  return {.gradient_scale = 1,
          .mean_decay = static_cast<float>(kMeanDecay),
          .variance_decay = static_cast<float>(kVarianceDecay),
          .root_scale = static_cast<float>(mean_correction / std::sqrt(1 - std::pow(kVarianceDecay, updates))),
          .epsilon = static_cast<float>(mean_correction * kEpsilon)};
}

/// The gradients are used up, so their memory takes the change.
void Optimizer::update_moments(uint64_t step, const Tensor& gradient_norm) {
  Tensor gradients = parameters_.gradients();
  kernels::AdamStep adam = adam_step(step);
  if (is_plain_) {
    const Tensor clip = (rules_.max_gradient_norm / (gradient_norm + kEpsilon)).clamp_max(1).to(at::kFloat);
    mean_.lerp_(gradients.mul_(clip), 1 - adam.mean_decay);
    variance_.lerp_(gradients.square_(), 1 - adam.variance_decay);
    at::div_out(gradients, mean_, at::sqrt_out(gradients, variance_).mul_(adam.root_scale).add_(adam.epsilon));
    return;
  }
  adam.gradient_scale =
      static_cast<float>(std::min(rules_.max_gradient_norm / (gradient_norm.item<double>() + kEpsilon), 1.0));
  at::parallel_for(0, gradients.numel(), 16384, [&](int64_t first, int64_t end) {
    kernels::adam(gradients.data_ptr<float>() + first, mean_.data_ptr<float>() + first,
                  variance_.data_ptr<float>() + first, end - first, adam);
  });
}

Tensor Optimizer::update(uint64_t step, double learning_rate) {
  const at::NoGradGuard no_grad;
  const Tensor norm = gradient_norm();
  update_moments(step, norm);
  const Tensor& change = parameters_.gradients();
  const std::vector<Tensor> matrices = parameters_.decaying(parameters_.weights());
  const std::vector<Tensor> changes = parameters_.decaying(change);
  at::_foreach_add_(changes, matrices, rules_.weight_decay);
  if (rules_.uses_trust_ratio) {
    const Tensor sizes = at::stack(at::_foreach_norm(matrices));
    const Tensor steps = at::stack(at::_foreach_norm(changes));
    at::_foreach_mul_(changes, at::where((sizes > 0) & (steps > 0), sizes / steps, 1.0).unbind());
  }
  parameters_.weights().sub_(change, learning_rate);
  change.zero_();
  return norm;
}

NamedTensors Optimizer::state() const {
  NamedTensors state = parameters_.named(mean_, "exp_avg.");
  state.merge(parameters_.named(variance_, "exp_avg_sq."));
  return state;
}

}  // namespace corpusmill
