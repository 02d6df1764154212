#pragma once

#include "tokenizer/sources/conversion.h"

namespace corpusmill {

/// What a well-known tiktoken file leaves to its maker's Python code.
struct KnownEncoding {
  std::string_view name;
  std::string_view sha256;  ///< of the file
  /// For Oniguruma, and it leaves no text unmatched. Empty for GPT-2's, which the ByteLevel step has.
  std::string_view pattern;
  /// Entries of "added_tokens", with their ids.
  std::vector<Json> (*special_tokens)();
  std::string_view start_token;
  std::string_view end_token;

  Json pre_tokenizer() const;
};

std::span<const KnownEncoding> known_encodings();

}  // namespace corpusmill
