#include <ATen/record_function.h>

#include "probe.h"

namespace corpusmill::gpu {
namespace {

using Clock = std::chrono::steady_clock;

struct Trace {
  std::optional<at::Device> timed_on;
  int depth = 0;
  Json operators = Json::object();
};

/// The callbacks cannot capture it.
thread_local Trace trace;

struct Call : at::ObserverContext {
  std::vector<Tensor> inputs;
  Clock::time_point started;
};

template <typename Values>
std::vector<Tensor> tensors_in(const Values& values) {
  std::vector<Tensor> tensors;
  for (const c10::IValue& value : values) {
    for (const c10::IValue& item : value.isList() ? value.toListRef() : c10::ArrayRef(value)) {
      if (item.isTensor() && item.toTensor().defined()) tensors.push_back(item.toTensor());
    }
  }
  return tensors;
}

/// A broadcast value counts once.
size_t bytes_of(const Tensor& tensor) {
  size_t bytes = tensor.itemsize();
  for (int64_t axis = 0; axis < tensor.dim(); ++axis) {
    if (tensor.stride(axis) != 0) bytes *= static_cast<size_t>(tensor.size(axis));
  }
  return bytes;
}

std::unique_ptr<at::ObserverContext> begin_call(const at::RecordFunction& function) {
  if (trace.depth++ > 0) return nullptr;
  auto call = std::make_unique<Call>();
  call->inputs = tensors_in(function.inputs());
  if (trace.timed_on) wait_for(*trace.timed_on);
  call->started = Clock::now();
  return call;
}

void end_call(const at::RecordFunction& function, at::ObserverContext* context) {
  if (--trace.depth > 0) return;
  if (trace.timed_on) wait_for(*trace.timed_on);
  const Call& call = *static_cast<Call*>(context);
  const double seconds = std::chrono::duration<double>(Clock::now() - call.started).count();
  std::string name = function.name();
  std::vector<Tensor> tensors = tensors_in(function.outputs());
  const bool is_view = !name.ends_with('_') && !tensors.empty() && !call.inputs.empty() &&
                       tensors.front().is_alias_of(call.inputs.front());
  tensors.insert(tensors.end(), call.inputs.begin(), call.inputs.end());
  if (is_view || tensors.empty() || name.starts_with("aten::empty")) return;

  for (const Tensor& input : std::span(call.inputs).first(std::min<size_t>(call.inputs.size(), 2))) {
    name += " " + c10::str(input.sizes());
  }
  Json& entry = trace.operators.emplace(name, Json{{"calls", 0}, {"bytes", 0}, {"seconds", 0.0}}).first.value();
  entry["calls"] = entry["calls"].get<size_t>() + 1;
  if (trace.timed_on) entry["seconds"] = entry["seconds"].get<double>() + seconds;
  for (const Tensor& tensor : tensors) {
    entry["bytes"] = entry["bytes"].get<size_t>() + bytes_of(tensor);
    if (tensor.scalar_type() == at::kFloat) {
      entry["largest_float32"] = std::max(entry.value("largest_float32", int64_t{0}), tensor.numel());
    }
  }
}

}  // namespace

void wait_for(at::Device device) {
  if (device.is_cuda()) torch::cuda::synchronize(device.index());
}

Json trace_operators(const std::function<void()>& work, std::optional<at::Device> timed_on) {
  trace = {.timed_on = timed_on};
  const auto handle =
      at::addThreadLocalCallback(at::RecordFunctionCallback(begin_call, end_call).needsInputs(true).needsOutputs(true));
  work();
  at::removeCallback(handle);
  return trace.operators;
}

}  // namespace corpusmill::gpu
