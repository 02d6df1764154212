#pragma once

#include "trainer/gpu_kernels/arguments.h"
#include "trainer/torch.h"

namespace corpusmill::gpu {

inline int64_t rounded_up(int64_t size, int64_t unit) { return (size + unit - 1) / unit * unit; }

/// One run of one of our kernels. It hands out the tensors' addresses, and so knows what the kernel reads and writes.
/// PyTorch's profilers are told that, as they are for an operator. An undefined tensor gives null.
class Launch {
 public:
  template <typename T = Bf16>
  T* use(const Tensor& tensor) {
    return static_cast<T*>(address_of(tensor, sizeof(T)));
  }
  /// For a tensor that is both read and written.
  template <typename T = Bf16>
  T* change(const Tensor& tensor) {
    use<T>(tensor);
    return use<T>(tensor);
  }

  /// On the tensors' GPU, or emulated if they are on the CPU. Tensors without data are only counted.
  void run(const Kernel& kernel, int64_t blocks, int64_t threads) const;

 private:
  void* address_of(const Tensor& tensor, size_t item_bytes);

  std::vector<c10::IValue> tensors_;
};

}  // namespace corpusmill::gpu
