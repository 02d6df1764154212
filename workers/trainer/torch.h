#pragma once

// The part of LibTorch that we use. It is slow to compile, so few units should include it.
#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/custom_function.h>
#include <torch/cuda.h>

#include <map>
#include <string>

namespace corpusmill {

using Tensor = at::Tensor;
using NamedTensors = std::map<std::string, Tensor>;

/// Copies numbers to a device without waiting for it.
inline Tensor send(const std::vector<int64_t>& values, at::Device device) {
  const Tensor host = at::tensor(values, at::kLong);
  return device.is_cuda() ? host.pin_memory().to(device, at::kLong, /*non_blocking=*/true) : host.to(device);
}

}  // namespace corpusmill
