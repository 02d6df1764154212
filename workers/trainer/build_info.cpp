#include "trainer/build_info.h"

#include <torch/version.h>

namespace corpusmill {

TrainerBuild build_info() {
  return {.torch = TORCH_VERSION,
          .gpu = CORPUSMILL_HAS_GPU,
          .gpu_kernels = CORPUSMILL_HAS_GPU_KERNELS,
          .nccl = CORPUSMILL_HAS_NCCL,
          .mpi = CORPUSMILL_HAS_MPI};
}

}  // namespace corpusmill
