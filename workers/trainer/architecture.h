#pragma once

#include "trainer/gpu/card.h"
#include "trainer/learner.h"

namespace corpusmill {

/// A kind and size of model. It and its `Learner` are all that the training loop knows of one.
class Architecture {
 public:
  virtual ~Architecture() = default;

  /// What a checkpoint keeps, for the export's `config.json`.
  virtual Json config() const = 0;
  /// Throws if the method cannot compute this model.
  virtual std::unique_ptr<Learner> learner(Method method, const TrainingSettings& settings, uint64_t seed,
                                           at::Device device) const = 0;
  /// Why the fused path must not be used on this card for sequences up to `longest`, or nothing if it may.
  virtual std::string try_kernels(const gpu::Card& card, const TrainingSettings& settings, uint32_t longest,
                                  unsigned threads) const = 0;
};

}  // namespace corpusmill
