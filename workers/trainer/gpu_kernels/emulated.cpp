#include "trainer/gpu_kernels/bodies.h"

namespace corpusmill::gpu {

void run_emulated(const Kernel& kernel, Grid grid) {
  std::visit([grid](const auto& arguments) { emulate(grid, [&arguments] { run(arguments); }); }, kernel);
}

#ifndef CORPUSMILL_GPU_KERNELS
const char* run_on_gpu(const Kernel& /*kernel*/, Grid /*grid*/, int /*gpu*/) {
  return "this trainer was built without nvcc or hipcc";
}
#endif

}  // namespace corpusmill::gpu
