#include "trainer/gpu/fused_learner.h"

#include "trainer/gpu/fused_pass.h"

namespace corpusmill::gpu {
namespace {

class FusedLearner final : public Learner {
 public:
  FusedLearner(const ModelConfig& config, const TrainingSettings& settings, uint64_t seed, at::Device device)
      : config_(config),
        parameters_(config, seed, device),
        optimizer_(parameters_, settings),
        weights_(parameters_, fused_layouts(config)) {}

  Parameters& parameters() override { return parameters_; }
  const Optimizer& optimizer() const override { return optimizer_; }
  void weights_changed() override { weights_.write_copy(); }

  Tensor score(const ExampleRows& rows) override { return run_fused_pass(config_, weights_, rows, std::nullopt); }
  Tensor add_gradients(const ExampleRows& rows, uint64_t dropout_seed, double divisor) override {
    return run_fused_pass(config_, weights_, rows, Training{dropout_seed, 1 / divisor});
  }
  Tensor update(uint64_t step, double learning_rate) override {
    return weights_.update(optimizer_, step, learning_rate);
  }

 private:
  ModelConfig config_;
  Parameters parameters_;
  Optimizer optimizer_;
  WorkingWeights weights_;
};

}  // namespace

std::unique_ptr<Learner> fused_learner(const ModelConfig& config, const TrainingSettings& settings, uint64_t seed,
                                       at::Device device) {
  return std::make_unique<FusedLearner>(config, settings, seed, device);
}

}  // namespace corpusmill::gpu
