#pragma once

#include <cmath>

#include "contract/train_bert.h"

namespace corpusmill {

/// The keys of LTG-BERT's `config.json`.
struct ModelConfig : ModelShape {
  int64_t vocab_size = 0;

  int64_t head_size() const { return hidden_size / num_attention_heads; }
  /// An attention score is the sum of three products.
  double score_scale() const { return 1 / std::sqrt(3.0 * static_cast<double>(head_size())); }
  int64_t position_rows() const { return 2 * position_bucket_size - 1; }

  /// The row of the relative embedding for a query `offset` positions after its key. Near offsets have a row each, and
  /// far ones share rows logarithmically.
  int64_t position_row(int64_t offset) const {
    const int64_t exact = position_bucket_size / 2;
    const int64_t distance = std::min(std::abs(offset), max_position_embeddings - 1);
    const auto scale = [exact](int64_t value) {
      return std::log(static_cast<double>(value) / static_cast<double>(exact));
    };
    const int64_t bucket = distance <= exact
                               ? distance
                               : exact + std::llround(std::ceil(scale(distance) / scale(max_position_embeddings - 1) *
                                                                static_cast<double>(exact - 1)));
    return position_bucket_size - 1 + (offset < 0 ? -bucket : bucket);
  }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelConfig, vocab_size, num_hidden_layers, hidden_size, num_attention_heads,
                                   intermediate_size, position_bucket_size, max_position_embeddings,
                                   hidden_dropout_prob, attention_probs_dropout_prob, layer_norm_eps)

}  // namespace corpusmill
