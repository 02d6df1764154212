#pragma once

// The part of LibTorch that we use. It is slow to compile, so it is precompiled.
#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <ATen/autocast_mode.h>
#include <ATen/core/grad_mode.h>
#include <torch/cuda.h>

#include <map>
#include <string>

namespace corpusmill {

using Tensor = at::Tensor;
using NamedTensors = std::map<std::string, Tensor>;

}  // namespace corpusmill
