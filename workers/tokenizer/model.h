#pragma once

#include <memory>

#include "support/buffer.h"
#include "tokenizer/vocabulary.h"

namespace corpusmill {

/// Turns one piece of text into ids, in the plainest way: this is the oracle for the tuned encoders.
class Model {
 public:
  explicit Model(const Json& definition) : vocabulary_(definition.at("vocab")) {}
  virtual ~Model() = default;

  virtual void encode(std::string_view piece, Buffer<TokenId>& ids) const = 0;
  const Vocabulary& vocabulary() const { return vocabulary_; }

 private:
  Vocabulary vocabulary_;
};

}  // namespace corpusmill
