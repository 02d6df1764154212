#include "bert/optimizer.h"

namespace corpusmill {
namespace {

constexpr double kMeanDecay = 0.9;
constexpr double kVarianceDecay = 0.98;
constexpr double kEpsilon = 1e-6;

/// One long float32 sum on a CPU loses digits, so blocks are summed first.
Tensor l2_norm(const Tensor& flat) {
  return at::linalg_vector_norm(at::linalg_vector_norm(flat.view({-1, 64}), 2, 1), 2, {}, false, at::kDouble);
}

}  // namespace

Optimizer::Optimizer(const Parameters& parameters, const Json& settings)
    : parameters_(parameters),
      uses_trust_ratio_(settings.at("train.optimizer") == "lamb"),
      weight_decay_(settings.at("train.weight_decay")),
      max_gradient_norm_(settings.at("train.max_gradient_norm")),
      mean_(at::zeros_like(parameters.weights())),
      variance_(at::zeros_like(parameters.weights())) {}

Tensor Optimizer::gradient_norm() const { return l2_norm(parameters_.gradients()); }

void Optimizer::update(uint64_t step, double learning_rate, const Tensor& gradient_norm) {
  const at::NoGradGuard no_grad;
  Tensor gradients = parameters_.gradients();
  gradients.mul_((max_gradient_norm_ / (gradient_norm + kEpsilon)).clamp_max(1).to(at::kFloat));
  mean_.lerp_(gradients, 1 - kMeanDecay);
  variance_.mul_(kVarianceDecay).addcmul_(gradients, gradients, 1 - kVarianceDecay);

  // The gradients are used up, so their memory holds the update.
  Tensor& change = gradients;
  const auto updates = static_cast<double>(step + 1);
  const double mean_correction = 1 - std::pow(kMeanDecay, updates);
  const double variance_correction = 1 - std::pow(kVarianceDecay, updates);
  at::sqrt_out(change, variance_)
      .mul_(mean_correction / std::sqrt(variance_correction))
      .add_(mean_correction * kEpsilon);
  at::div_out(change, mean_, change);

  const std::vector<Tensor> matrices = parameters_.decaying(parameters_.weights());
  const std::vector<Tensor> changes = parameters_.decaying(change);
  at::_foreach_add_(changes, matrices, weight_decay_);
  if (uses_trust_ratio_) {
    const Tensor sizes = at::stack(at::_foreach_norm(matrices));
    const Tensor steps = at::stack(at::_foreach_norm(changes));
    at::_foreach_mul_(changes, at::where((sizes > 0) & (steps > 0), sizes / steps, 1.0).unbind());
  }
  parameters_.weights().sub_(change, learning_rate);
  gradients.zero_();
}

NamedTensors Optimizer::state() const {
  NamedTensors state = parameters_.named(mean_, "exp_avg.");
  state.merge(parameters_.named(variance_, "exp_avg_sq."));
  return state;
}

}  // namespace corpusmill
