#pragma once

#include "trainer/data/examples.h"
#include "trainer/method.h"
#include "trainer/operations.h"
#include "trainer/parameters.h"

namespace corpusmill {

/// Sequences laid end to end, without padding, on the model's device.
struct MicroBatch {
  std::vector<int64_t> lengths;
  Tensor ids;        ///< [tokens]
  Tensor positions;  ///< [labels], into `ids`
  Tensor labels;     ///< [labels]

  static MicroBatch of(const ExampleRows& rows, at::Device device);
};

/// LTG-BERT: a masked language model with relative positions and gated feed-forward blocks.
class LtgBert {
 public:
  /// It is computed by autograd, so `method` is any but `fused_gpu`.
  LtgBert(const ModelConfig& config, uint64_t seed, at::Device device, Method method)
      : config_(config), parameters_(config, seed, device), method_(method) {}

  /// [positions, vocabulary], in float32 and without dropout.
  Tensor logits(const MicroBatch& batch) const;
  /// There is dropout only if it has a seed.
  Score score(const MicroBatch& batch, std::optional<uint64_t> dropout_seed) const;

  const ModelConfig& config() const { return config_; }
  const Parameters& parameters() const { return parameters_; }
  Parameters& parameters() { return parameters_; }
  at::Device device() const { return parameters_.weights().device(); }

 private:
  std::unique_ptr<Operations> operations(const MicroBatch& batch) const;

  ModelConfig config_;
  Parameters parameters_;
  Method method_;
};

}  // namespace corpusmill
