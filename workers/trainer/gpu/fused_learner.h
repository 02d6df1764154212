#pragma once

#include "trainer/learner.h"

namespace corpusmill::gpu {

std::unique_ptr<Learner> fused_learner(const ModelConfig& config, const TrainingSettings& settings, uint64_t seed,
                                       at::Device device);

}  // namespace corpusmill::gpu
