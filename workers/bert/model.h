#pragma once

#include "bert/data/examples.h"
#include "bert/operations.h"
#include "bert/parameters.h"

namespace corpusmill {

/// Sequences laid end to end, without padding, on the model's device.
struct MicroBatch {
  std::vector<int64_t> lengths;
  Tensor ids;        ///< [tokens]
  Tensor positions;  ///< [labels], into `ids`
  Tensor labels;     ///< [labels]

  /// Rows [first, end).
  static MicroBatch of(const Examples& examples, size_t first, size_t end, at::Device device);
};

/// LTG-BERT: a masked language model with relative positions and gated feed-forward blocks.
class LtgBert {
 public:
  /// `plain` keeps to LibTorch's operators even on a CPU.
  LtgBert(const ModelConfig& config, uint64_t seed, at::Device device, bool plain = false)
      : config_(config), parameters_(config, seed, device), is_plain_(plain || !device.is_cpu()) {}

  /// [positions, vocabulary], in float32 and without dropout.
  Tensor logits(const MicroBatch& batch) const;
  /// On a GPU, in bf16 where that is safe. There is dropout only if it has a seed.
  Score score(const MicroBatch& batch, std::optional<uint64_t> dropout_seed) const;

  const ModelConfig& config() const { return config_; }
  const Parameters& parameters() const { return parameters_; }
  at::Device device() const { return parameters_.weights().device(); }

 private:
  std::unique_ptr<Operations> operations(const MicroBatch& batch) const;

  ModelConfig config_;
  Parameters parameters_;
  bool is_plain_;
};

}  // namespace corpusmill
