#include "base/unicode/utf8.h"

#include <simdjson.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace corpusmill {

std::string to_utf8(char32_t code) {
  std::array<char, 4> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  return {bytes.data(), size};
}

size_t count_characters(std::string_view text) {
  return text.size() - static_cast<size_t>(std::ranges::count_if(text, is_continuation));
}

bool is_valid_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

size_t append_repaired(std::string_view text, Buffer<char>& out) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto size = static_cast<int64_t>(text.size());
  size_t replaced = 0;
  size_t copied = 0;
  for (int64_t offset = 0; offset < size;) {
    const auto start = static_cast<size_t>(offset);
    UChar32 code = 0;
    U8_NEXT(bytes, offset, size, code);
    if (code >= 0) continue;
    out.append(text.substr(copied, start - copied));
    out.append(kReplacementCharacter);
    copied = static_cast<size_t>(offset);
    ++replaced;
  }
  out.append(text.substr(copied));
  return replaced;
}

bool is_whitespace(char32_t code) {
  if (code < 0x80) return (code >= 0x09 && code <= 0x0D) || (code >= 0x1C && code <= 0x20);
  return code == 0x85 || code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
         code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty()) {
    const size_t last = character_start(text, text.size() - 1);
    if (!is_whitespace(decode(&text[last]).code)) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string_view trim(std::string_view text) {
  while (!text.empty()) {
    const Character first = decode(text.data());
    if (!is_whitespace(first.code)) break;
    text.remove_prefix(first.size);
  }
  return trim_end(text);
}

}  // namespace corpusmill
