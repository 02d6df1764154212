#pragma once

#include <optional>

#include "tokenizer/sources/conversion.h"

namespace corpusmill {

/// A tokenizer as tiktoken holds one. It has no list of merges: it takes a piece whole if that is a token, and
/// otherwise keeps joining the two neighbours that make the token of the lowest rank.
struct RankedTokens {
  struct Token {
    std::string bytes;
    TokenId id = kNoToken;  ///< also its rank
  };

  std::vector<Token> tokens;
  /// Entries of "added_tokens", with their ids.
  std::vector<Json> added;
  Json pre_tokenizer;

  /// A BPE model that gives the same ids. Throws a usage error, which names no file, if there is none.
  Conversion convert() &&;
};

}  // namespace corpusmill
