#pragma once

#include "tokenizer/model.h"

namespace corpusmill {

/// Covers a piece with the longest tokens, left to right. A piece that is too long or cannot be covered is unknown.
class WordPiece final : public Model {
 public:
  explicit WordPiece(const Json& definition);

  void encode(std::string_view piece, Buffer<TokenId>& ids) const override;

  TokenId unknown() const { return unknown_; }
  const std::string& continuation_prefix() const { return continuation_prefix_; }
  size_t max_characters() const { return max_characters_; }

 private:
  TokenId unknown_;
  std::string continuation_prefix_;
  size_t max_characters_;
};

}  // namespace corpusmill
