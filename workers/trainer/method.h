#pragma once

#include <cstdint>

namespace corpusmill {

/// How the model's passes and updates are computed.
enum class Method : uint8_t {
  plain,       ///< LibTorch's operators, in float32
  plain_bf16,  ///< the same under autocast
  fused_cpu,   ///< our kernels in kernels/, in float32
  fused_gpu,   ///< our kernels in gpu_kernels/, in bf16; on a CPU they are emulated
};

}  // namespace corpusmill
