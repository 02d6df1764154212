#pragma once

#include <functional>

#include "base/buffer.h"
#include "tokenizer/models/vocabulary.h"

namespace corpusmill {

using PieceEncoder = std::function<void(std::string_view piece, Buffer<TokenId>& ids)>;

/// Turns one piece of text into ids. Threads may share one.
class Model {
 public:
  explicit Model(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)) {}
  virtual ~Model() = default;

  /// In the plainest way that is not quadratic.
  virtual void encode(std::string_view piece, Buffer<TokenId>& ids) const = 0;
  /// The same ids, from tables that take time to build.
  virtual PieceEncoder tuned() const {
    return [this](std::string_view piece, Buffer<TokenId>& ids) { encode(piece, ids); };
  }
  const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  Vocabulary vocabulary_;
};

}  // namespace corpusmill
