#include "trainer/gpu/launch.h"

#include <ATen/record_function.h>

namespace corpusmill::gpu {

void* Launch::address_of(const Tensor& tensor, size_t item_bytes) {
  if (!tensor.defined()) return nullptr;
  void* address = tensor.is_meta() ? nullptr : tensor.data_ptr();
  // A struct is a row of its tensor, and only the kernels' packs need the wide alignment.
  const bool has_type = item_bytes == tensor.itemsize() ||
                        (tensor.dim() == 2 && item_bytes == tensor.itemsize() * static_cast<size_t>(tensor.size(1)));
  const uintptr_t alignment = tensor.is_floating_point() && tensor.dim() > 0 ? 16 : tensor.itemsize();
  TORCH_CHECK(has_type && tensor.is_contiguous() && reinterpret_cast<uintptr_t>(address) % alignment == 0,
              "a kernel cannot take a tensor of ", tensor.dtype(), " with sizes ", tensor.sizes(), " and strides ",
              tensor.strides());
  tensors_.emplace_back(tensor);
  return address;
}

void Launch::run(const Kernel& kernel, int64_t blocks, int64_t threads) const {
  const auto [name, most_threads] =
      std::visit([](const auto& arguments) { return std::pair(arguments.kName, arguments.kMostThreads); }, kernel);
  TORCH_CHECK(blocks <= INT32_MAX && threads <= most_threads, "the tensors are too large for the kernel '", name, "'");
  RECORD_FUNCTION(name, tensors_);
  const at::Device device = tensors_.front().toTensor().device();
  const Grid grid{blocks, static_cast<int>(threads)};
  if (device.is_cpu()) run_emulated(kernel, grid);
  const char* problem = device.is_cuda() ? run_on_gpu(kernel, grid, device.index()) : nullptr;
  TORCH_CHECK(problem == nullptr, "the kernel '", name, "' cannot run: ", problem);
}

}  // namespace corpusmill::gpu
