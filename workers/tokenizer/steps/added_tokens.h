#pragma once

#include <bitset>
#include <functional>

#include "base/buffer.h"
#include "base/json.h"
#include "tokenizer/text/trie.h"

namespace corpusmill {

struct AddedToken {
  std::string content;
  TokenId id = kNoToken;
  bool special = false;
  bool normalized = false;  ///< looked for after normalization instead of before
  bool single_word = false;
  bool takes_space_before = false;
  bool takes_space_after = false;

  static AddedToken from_json(const Json& token);
};

/// Whether `[MASK]` in a document is ordinary text or that token.
enum class SpecialTokens : uint8_t { as_text, as_ids };

/// Finds added tokens in text, leftmost and longest first.
class AddedTokenFinder {
 public:
  explicit AddedTokenFinder(std::vector<AddedToken> tokens = {});

  bool can_match(SpecialTokens special) const {
    return special == SpecialTokens::as_ids ? !tokens_.empty() : has_ordinary_;
  }
  /// Appends the tokens' ids, and calls `stretch(text, offset)` for the text before, between and after them.
  /// kPadding readable bytes must follow the text.
  void split(std::string_view text, SpecialTokens special, Buffer<TokenId>& ids,
             const std::function<void(std::string_view, size_t)>& stretch) const;

 private:
  /// The first offset from `offset` on where a token may start, or at least the text's size.
  size_t next_candidate(std::string_view text, size_t offset) const;

  std::vector<AddedToken> tokens_;
  Trie trie_;  ///< gives positions in tokens_
  /// The distinct first two bytes of the tokens, or the one byte of a token that has no more.
  std::vector<std::string> starts_;
  std::bitset<256> first_bytes_;
  bool has_ordinary_ = false;
};

}  // namespace corpusmill
