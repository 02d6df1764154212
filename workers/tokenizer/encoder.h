#pragma once

#include <functional>

#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// One thread's way to encode, with its own cache. It gives exactly the ids of `Tokenizer::encode`.
class Encoder {
 public:
  virtual ~Encoder() = default;
  /// Appends the ids of `text`, which must be valid UTF-8 followed by kPadding readable bytes.
  virtual void encode(std::string_view text, Buffer<TokenId>& ids) = 0;
};

/// Makes encoders that share their tables. The tokenizer must outlive them.
using EncoderFactory = std::function<std::unique_ptr<Encoder>()>;

/// Empty if no tuned encoder knows this tokenizer's steps.
EncoderFactory tuned_encoders(const Tokenizer& tokenizer, SpecialTokens special);
EncoderFactory plain_encoders(const Tokenizer& tokenizer, SpecialTokens special);

}  // namespace corpusmill
