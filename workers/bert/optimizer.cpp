#include "bert/optimizer.h"

#include "bert/kernels/rows.h"

namespace corpusmill {
namespace {

constexpr double kMeanDecay = 0.9;
constexpr double kVarianceDecay = 0.98;
constexpr double kEpsilon = 1e-6;

/// One long float32 sum on a CPU loses digits, so blocks are summed first.
Tensor l2_norm(const Tensor& flat) {
  return at::linalg_vector_norm(at::linalg_vector_norm(flat.view({-1, 64}), 2, 1), 2, {}, false, at::kDouble);
}

/// Updates both moments, and replaces the gradients by the change.
void adam(bool plain, Tensor gradients, const Tensor& mean, const Tensor& variance, const kernels::AdamStep& step) {
  if (!plain) {
    at::parallel_for(0, gradients.numel(), 16384, [&](int64_t first, int64_t end) {
      kernels::adam(gradients.data_ptr<float>() + first, mean.data_ptr<float>() + first,
                    variance.data_ptr<float>() + first, end - first, step);
    });
    return;
  }
  mean.lerp_(gradients.mul_(step.gradient_scale), 1 - step.mean_decay);
  variance.lerp_(gradients.square_(), 1 - step.variance_decay);
  at::div_out(gradients, mean, at::sqrt_out(gradients, variance).mul_(step.root_scale).add_(step.epsilon));
}

}  // namespace

Optimizer::Optimizer(const Parameters& parameters, const Json& settings, bool plain)
    : parameters_(parameters),
      is_plain_(plain || !parameters.weights().is_cpu()),
      uses_trust_ratio_(settings.at("train.optimizer") == "lamb"),
      weight_decay_(settings.at("train.weight_decay")),
      max_gradient_norm_(settings.at("train.max_gradient_norm")),
      mean_(at::zeros_like(parameters.weights())),
      variance_(at::zeros_like(parameters.weights())) {}

double Optimizer::gradient_norm() const { return l2_norm(parameters_.gradients()).item<double>(); }

void Optimizer::update(uint64_t step, double learning_rate, double gradient_norm) {
  const at::NoGradGuard no_grad;
  // The gradients are used up, so their memory holds the change.
  const Tensor& change = parameters_.gradients();
  const auto updates = static_cast<double>(step + 1);
  const double mean_correction = 1 - std::pow(kMeanDecay, updates);
  adam(is_plain_, change, mean_, variance_,
       {.gradient_scale = static_cast<float>(std::min(max_gradient_norm_ / (gradient_norm + kEpsilon), 1.0)),
        .mean_decay = static_cast<float>(kMeanDecay),
        .variance_decay = static_cast<float>(kVarianceDecay),
        .root_scale = static_cast<float>(mean_correction / std::sqrt(1 - std::pow(kVarianceDecay, updates))),
        .epsilon = static_cast<float>(mean_correction * kEpsilon)});

  const std::vector<Tensor> matrices = parameters_.decaying(parameters_.weights());
  const std::vector<Tensor> changes = parameters_.decaying(change);
  at::_foreach_add_(changes, matrices, weight_decay_);
  if (uses_trust_ratio_) {
    const Tensor sizes = at::stack(at::_foreach_norm(matrices));
    const Tensor steps = at::stack(at::_foreach_norm(changes));
    at::_foreach_mul_(changes, at::where((sizes > 0) & (steps > 0), sizes / steps, 1.0).unbind());
  }
  parameters_.weights().sub_(change, learning_rate);
  change.zero_();
}

NamedTensors Optimizer::state() const {
  NamedTensors state = parameters_.named(mean_, "exp_avg.");
  state.merge(parameters_.named(variance_, "exp_avg_sq."));
  return state;
}

}  // namespace corpusmill
