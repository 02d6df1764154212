// The one source that nvcc or hipcc compiles.
#include "trainer/gpu_kernels/bodies.h"

#if defined(__HIPCC__)
#define CORPUSMILL_RUNTIME(name) hip##name
constexpr int kWidestWarp = 64;
#else
#define CORPUSMILL_RUNTIME(name) cuda##name
constexpr int kWidestWarp = 32;
#endif

namespace corpusmill::gpu {

template <typename Arguments>
__global__ void __launch_bounds__(Arguments::kMostThreads) kernel(const Arguments arguments) {
  run(arguments);
}

struct Starter {
  Grid grid;

  template <typename Arguments>
  void operator()(const Arguments& arguments) const {
    const int threads = (grid.threads + kWidestWarp - 1) / kWidestWarp * kWidestWarp;
    kernel<<<static_cast<unsigned>(grid.blocks), static_cast<unsigned>(threads)>>>(arguments);
  }
};

const char* run_on_gpu(const Kernel& arguments, Grid grid, int gpu) {
  auto status = CORPUSMILL_RUNTIME(SetDevice)(gpu);
  if (status == CORPUSMILL_RUNTIME(Success)) {
    std::visit(Starter{grid}, arguments);
    status = CORPUSMILL_RUNTIME(GetLastError)();
  }
  return status == CORPUSMILL_RUNTIME(Success) ? nullptr : CORPUSMILL_RUNTIME(GetErrorString)(status);
}

}  // namespace corpusmill::gpu
