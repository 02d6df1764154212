#pragma once

#include "tokenizer/sources/conversion.h"

// A tiktoken file has a token in base64 and its rank on each line, and nothing else.
namespace corpusmill {

/// What the user says of such a file. Each wins over what we know of it.
struct TiktokenOptions {
  /// As tiktoken takes it, or the name of a known encoding whose pattern it is.
  std::string pattern{};
  /// They get the ids after the last rank.
  std::vector<std::string> special_tokens{};
};

bool is_tiktoken(std::string_view bytes);
Conversion convert_tiktoken(std::string_view bytes, const fs::path& file, const TiktokenOptions& options);

}  // namespace corpusmill
