#pragma once

#include "bert/data/examples.h"
#include "bert/parameters.h"

namespace corpusmill {

/// Some rows of Examples, on the model's device.
struct MicroBatch {
  Tensor ids;        ///< [rows, length]
  Tensor padding;    ///< [rows, length], true where there is no token
  Tensor positions;  ///< [labels], into the flattened ids
  Tensor labels;     ///< [labels]

  /// Rows [first, end), cut to the longest of them.
  static MicroBatch of(const Examples& examples, size_t first, size_t end, at::Device device);
};

/// Sums over labelled positions.
struct Score {
  Tensor loss;
  Tensor correct;
};

/// LTG-BERT: a masked language model with relative positions and gated feed-forward blocks.
class LtgBert {
 public:
  LtgBert(const ModelConfig& config, uint64_t seed, at::Device device)
      : config_(config), parameters_(config, seed, device) {}

  /// The last layer's output, [rows, length, hidden].
  Tensor encode(const Tensor& ids, const Tensor& padding, bool training);
  Tensor logits(const Tensor& hidden, bool training) const;
  /// On a GPU, in bf16 where that is safe.
  Score score(const MicroBatch& batch, bool training);

  const ModelConfig& config() const { return config_; }
  const Parameters& parameters() const { return parameters_; }
  at::Device device() const { return parameters_.weights().device(); }

 private:
  Tensor attend(const std::string& layer, const Tensor& x, const Tensor& relative, const Tensor& key_bias,
                bool training);
  Tensor feed_forward(const std::string& layer, const Tensor& x, bool training) const;
  Tensor position_rows(int64_t length);

  Tensor linear(const std::string& name, const Tensor& x) const;
  Tensor norm(const Tensor& x) const;
  Tensor norm(const std::string& name, const Tensor& x) const;
  Tensor drop(const Tensor& x, bool training) const { return at::dropout(x, config_.hidden_dropout_prob, training); }

  ModelConfig config_;
  Parameters parameters_;
  Tensor position_rows_;
};

}  // namespace corpusmill
