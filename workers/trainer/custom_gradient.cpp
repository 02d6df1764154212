#include "trainer/custom_gradient.h"

namespace corpusmill {
namespace {

struct Computed : torch::CustomClassHolder {
  Tensor result;
  std::function<std::vector<Tensor>(const Tensor&)> backward;
};

struct Attach : torch::autograd::Function<Attach> {
  static Tensor forward(torch::autograd::AutogradContext* context, at::TensorList /*inputs*/,
                        const c10::intrusive_ptr<Computed>& computed) {
    context->saved_data["computed"] = c10::IValue::make_capsule(computed);
    return std::move(computed->result);
  }

  static std::vector<Tensor> backward(torch::autograd::AutogradContext* context, const std::vector<Tensor>& d_result) {
    // Taking it out frees what it holds as the backward pass goes.
    const auto computed = std::exchange(context->saved_data["computed"], {}).toCapsule();
    std::vector<Tensor> d_inputs = static_cast<const Computed&>(*computed).backward(d_result.front().contiguous());
    d_inputs.emplace_back();
    return d_inputs;
  }
};

}  // namespace

Tensor with_gradient(Tensor result, const std::vector<Tensor>& inputs,
                     std::function<std::vector<Tensor>(const Tensor&)> backward) {
  const auto computed = c10::make_intrusive<Computed>();
  computed->result = std::move(result);
  computed->backward = std::move(backward);
  return Attach::apply(at::TensorList(inputs), computed);
}

}  // namespace corpusmill
