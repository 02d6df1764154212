#include "tokenizer/text/byte_level.h"

#include <array>

#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

struct Alphabet {
  std::array<char32_t, 256> character_of{};
  std::array<int16_t, 256 + 68> byte_of{};
};

constexpr Alphabet kAlphabet = [] {
  Alphabet alphabet;
  alphabet.byte_of.fill(-1);
  char32_t next_spare = 0x100;
  for (char32_t byte = 0; byte < 256; ++byte) {
    const bool visible = (byte >= 33 && byte <= 126) || (byte >= 161 && byte != 173);
    alphabet.character_of[byte] = visible ? byte : next_spare++;
    alphabet.byte_of[alphabet.character_of[byte]] = static_cast<int16_t>(byte);
  }
  return alphabet;
}();

}  // namespace

std::string byte_level_token(size_t byte) { return to_utf8(kAlphabet.character_of[byte]); }

std::string to_byte_level(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += byte_level_token(static_cast<uint8_t>(byte));
  return text;
}

std::optional<std::string> from_byte_level(std::string_view text) {
  std::string bytes;
  for (size_t offset = 0; offset < text.size();) {
    const auto [code, size] = decode(&text[offset]);
    if (code >= kAlphabet.byte_of.size() || kAlphabet.byte_of[code] < 0) return std::nullopt;
    bytes += static_cast<char>(kAlphabet.byte_of[code]);
    offset += size;
  }
  return bytes;
}

}  // namespace corpusmill
