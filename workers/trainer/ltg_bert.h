#pragma once

#include "trainer/architecture.h"

namespace corpusmill {

class LtgBertArchitecture final : public Architecture {
 public:
  explicit LtgBertArchitecture(const ModelConfig& config) : config_(config) {}

  Json config() const override { return config_; }
  std::unique_ptr<Learner> learner(Method method, const TrainingSettings& settings, uint64_t seed,
                                   at::Device device) const override;
  std::string try_kernels(const gpu::Card& card, const TrainingSettings& settings, uint32_t longest,
                          unsigned threads) const override;

 private:
  ModelConfig config_;
};

}  // namespace corpusmill
