#pragma once

#include <optional>
#include <vector>

#include "base/buffer.h"
#include "base/json.h"

namespace corpusmill {

/// The "Precompiled" normalizer: SentencePiece's table of replacements, applied as Hugging Face does. That is by
/// grapheme: one of under six bytes that starts with a key is replaced whole, and any other character by character.
class CharacterMap {
 public:
  explicit CharacterMap(const Json& step);

  std::string_view operator()(std::string_view text, Buffer<char>& scratch) const;
  /// Whether a text may be cut before a space or newline, and each part normalized alone and then split at whitespace.
  bool keeps_words_apart() const;

 private:
  /// If so, the character neither changes nor joins another.
  bool is_inert(char32_t code) const { return code < is_inert_.size() && is_inert_[code]; }
  /// The replacement for the shortest key that `text` starts with.
  std::optional<std::string_view> find(std::string_view text) const;

  std::vector<uint32_t> units_;  ///< a Darts-clone double array
  std::string replacements_;
  std::vector<bool> is_inert_ = std::vector<bool>(0x10000);  ///< each ends with a zero byte
};

}  // namespace corpusmill
