#pragma once

#include "base/buffer.h"
#include "tokenizer/text/boundaries.h"

namespace corpusmill {

/// In bytes.
struct WordSpan {
  uint32_t start;
  uint32_t size;

  bool operator==(const WordSpan&) const = default;
};

/// The words of a text are the pieces between ICU's word boundaries, stripped, without the empty ones. So punctuation
/// and emoji are words too. Each thread needs a breaker of its own.
class WordBreaker {
 public:
  /// Replaces what `words` held. The text must be valid UTF-8 of less than 2 GiB, and kPadding bytes must follow it.
  void cut(std::string_view padded_utf8, Buffer<WordSpan>& words);

 private:
  Boundaries icu_{Boundaries::Kind::word};
};

}  // namespace corpusmill
