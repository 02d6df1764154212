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
  /// Built when it is first needed, which planning never does.
  const Trie& trie() const;
  void add_unknown(std::string_view text, Buffer<TokenId>& ids) const;

  std::vector<double> scores_;
  mutable std::once_flag indexed_;
  mutable Trie trie_;
  TokenId unknown_ = kNoToken;  ///< without one, an unknown character is an error
  double unknown_score_ = 0;
  bool falls_back_to_bytes_;
  ByteTokens bytes_;
};

}  // namespace corpusmill
