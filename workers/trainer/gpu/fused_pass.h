#pragma once

#include "trainer/data/examples.h"
#include "trainer/gpu/working_weights.h"

// LTG-BERT's passes on a GPU. The backward pass is written out, since autograd would sum gradients in bf16.
namespace corpusmill::gpu {

/// How the passes want the weights. Throws if the kernels cannot compute a model of these sizes.
std::vector<WorkingWeights::Layout> fused_layouts(const ModelConfig& config);

struct Training {
  uint64_t dropout_seed;
  double gradient_scale;
};

/// Returns what `Learner::score` does. In training there is dropout, and the gradients are added too.
Tensor run_fused_pass(const ModelConfig& config, const WorkingWeights& weights, const ExampleRows& rows,
                      std::optional<Training> training);

}  // namespace corpusmill::gpu
