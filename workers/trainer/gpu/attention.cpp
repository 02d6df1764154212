#include "trainer/gpu/attention.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/record_function.h>

namespace corpusmill::gpu {
namespace {

constexpr int64_t kNoCausalMask = 0;

}  // namespace

BiasedAttention::BiasedAttention(const Tensor& projected, Tensor bias, double scale, double dropout, uint64_t seed)
    : parts_(projected.view({bias.size(0), bias.size(2), 3, bias.size(1), -1})),
      bias_(std::move(bias)),
      scale_(scale),
      dropout_(dropout),
      seed_(seed) {
  if (parts_.is_cuda()) {
    if (dropout > 0) at::manual_seed(seed);
    std::tie(out_, log_sums_, random_seed_, random_offset_, std::ignore, std::ignore) =
        at::_efficient_attention_forward(parts_.select(2, 0), parts_.select(2, 1), parts_.select(2, 2), bias_,
                                         std::nullopt, std::nullopt, std::nullopt, std::nullopt, dropout, kNoCausalMask,
                                         /*compute_log_sumexp=*/true, scale);
    return;
  }
  out_ = at::empty(parts_.select(2, 0).sizes(), parts_.options());
  log_sums_ = at::empty(bias_.sizes().slice(0, 3), bias_.options().dtype(at::kFloat));
  RECORD_FUNCTION("attention", std::vector<c10::IValue>({parts_, bias_, out_, log_sums_}));
  if (!out_.is_meta()) out_.copy_(formula(parts_, bias_));
}

BiasedAttention::Gradients BiasedAttention::backward(const Tensor& d_out) const {
  if (!parts_.is_cuda()) return stand_in_backward(d_out.view(out_.sizes()));
  const int64_t length = parts_.size(1);
  const auto [d_query, d_key, d_value, d_bias] = at::_efficient_attention_backward(
      d_out.view(out_.sizes()), parts_.select(2, 0), parts_.select(2, 1), parts_.select(2, 2), bias_, out_,
      std::nullopt, std::nullopt, length, length, log_sums_, dropout_, random_seed_, random_offset_, kNoCausalMask,
      /*bias_requires_grad=*/true, scale_, /*num_splits_key=*/std::nullopt, /*window_size=*/std::nullopt,
      /*shared_storage_dqdkdv=*/true);
  const int64_t width = d_out.size(1);
  // One of ROCm's implementations returns three tensors of their own.
  const bool are_joined = d_value.is_alias_of(d_query) && d_query.stride(1) == 3 * width;
  return {are_joined ? d_query.as_strided({d_out.size(0), 3 * width}, {3 * width, 1})
                     : at::stack({d_query, d_key, d_value}, 2).view({-1, 3 * width}),
          d_bias.contiguous()};
}

Tensor BiasedAttention::formula(const Tensor& parts, const Tensor& bias) const {
  const std::vector<Tensor> by_head = parts.to(at::kFloat).permute({2, 0, 3, 1, 4}).unbind();
  const Tensor shares = (at::matmul(by_head[0], by_head[1].mT()) * scale_ + bias).softmax(-1);
  const Tensor kept = at::empty_like(shares).bernoulli_(1 - dropout_, at::detail::createCPUGenerator(seed_));
  return at::matmul(shares * kept / (1 - dropout_), by_head[2]).transpose(1, 2);
}

BiasedAttention::Gradients BiasedAttention::stand_in_backward(const Tensor& d_out) const {
  const Tensor d_parts = at::empty(parts_.sizes(), parts_.options());
  const Tensor d_bias = at::empty(bias_.sizes(), bias_.options());
  const Tensor d_projected = d_parts.flatten(2).flatten(0, 1);
  RECORD_FUNCTION("attention backward",
                  std::vector<c10::IValue>({d_out, parts_, bias_, out_, log_sums_, d_parts, d_bias}));
  if (!d_out.is_meta()) {
    const at::AutoGradMode recording(true);
    const std::vector<Tensor> inputs = {parts_.detach().requires_grad_(), bias_.detach().requires_grad_()};
    const auto gradients = torch::autograd::grad({formula(inputs[0], inputs[1])}, inputs, {d_out.to(at::kFloat)});
    d_parts.copy_(gradients[0]);
    d_bias.copy_(gradients[1]);
  }
  return {d_projected, d_bias};
}

}  // namespace corpusmill::gpu
