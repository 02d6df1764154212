#pragma once

#include <bit>

#include "base/buffer.h"

namespace corpusmill {

/// Replacements in a text, made from left to right. Most texts need none, and those are not copied.
class TextEdit {
 public:
  TextEdit(std::string_view text, Buffer<char>& scratch) : text_(text), scratch_(scratch) { scratch_.clear(); }

  void replace(size_t begin, size_t end, std::string_view replacement) {
    scratch_.append(text_.substr(copied_, begin - copied_));
    scratch_.append(replacement);
    copied_ = end;
    changed_ = true;
  }

  std::string_view result() {
    if (!changed_) return text_;
    replace(text_.size(), text_.size(), "");
    return scratch_.bytes();
  }

 private:
  std::string_view text_;
  Buffer<char>& scratch_;
  size_t copied_ = 0;
  bool changed_ = false;
};

/// The first offset from `offset` on that is not ASCII, or the text's size.
inline size_t skip_ascii(std::string_view text, size_t offset) {
  constexpr uint64_t kHighBits = 0x8080808080808080;
  for (; offset + 8 <= text.size(); offset += 8) {
    const uint64_t high = load<uint64_t>(&text[offset]) & kHighBits;
    if (high != 0) return offset + static_cast<size_t>(std::countr_zero(high)) / 8;
  }
  while (offset < text.size() && static_cast<uint8_t>(text[offset]) < 0x80) ++offset;
  return offset;
}

}  // namespace corpusmill
