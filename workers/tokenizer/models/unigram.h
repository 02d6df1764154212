#pragma once

#include <mutex>

#include "tokenizer/models/model.h"
#include "tokenizer/text/trie.h"

namespace corpusmill {

/// Covers a piece with the tokens whose scores have the highest sum.
class Unigram final : public Model {
 public:
  explicit Unigram(const TokenizerFile& file);

  void encode(std::string_view piece, Buffer<TokenId>& ids) const override;

 private:
  struct Tables {
    Trie trie;
    LargeTable<double> scores;
    double unknown_score = 0;
    size_t longest_token = 0;
  };

  /// Built when they are first needed, which planning never does.
  const Tables& tables() const;
  void add_unknown(std::string_view text, Buffer<TokenId>& ids) const;

  std::vector<double> written_scores_;
  mutable std::once_flag indexed_;
  mutable Tables tables_;
  TokenId unknown_ = kNoToken;  ///< without one, an unknown character is an error
  bool falls_back_to_bytes_;
  ByteTokens bytes_;
};

}  // namespace corpusmill
