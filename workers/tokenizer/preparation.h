#pragma once

#include "base/buffer.h"
#include "contract/encoding.h"

namespace corpusmill {

/// What happens to a document before the tokenizer sees it, in training and encoding alike. One per thread.
class Preparation {
 public:
  explicit Preparation(const TextPreparation& steps) : steps_(steps) {}

  /// kPadding readable bytes must follow `text`, and do follow the result, which is valid until the next call.
  std::string_view apply(std::string_view text);

 private:
  TextPreparation steps_;
  Buffer<char> cut_;
  Buffer<char> lowered_;
};

/// Shortens each run of one repeated character, other than whitespace, to eight.
std::string_view cut_character_runs(std::string_view text, Buffer<char>& scratch);

}  // namespace corpusmill
