#include "tokenizer/text/byte_level.h"

#include <array>

#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

struct Spellings {
  std::array<char32_t, 256> character_of{};
  std::array<int16_t, 256 + 68> byte_of{};
};

constexpr Spellings kSpellings = [] {
  Spellings spellings;
  spellings.byte_of.fill(-1);
  char32_t next_spare = 0x100;
  for (char32_t byte = 0; byte < 256; ++byte) {
    const bool visible = (byte >= 33 && byte <= 126) || (byte >= 161 && byte != 173);
    spellings.character_of[byte] = visible ? byte : next_spare++;
    spellings.byte_of[spellings.character_of[byte]] = static_cast<int16_t>(byte);
  }
  return spellings;
}();

}  // namespace

std::string byte_level_token(size_t byte) { return to_utf8(kSpellings.character_of[byte]); }

std::string_view spell_byte_level(std::string_view bytes, Buffer<char>& scratch) {
  scratch.clear();
  char* out = scratch.spare(2 * bytes.size());
  for (const char byte : bytes) {
    const char32_t code = kSpellings.character_of[static_cast<uint8_t>(byte)];
    out[0] = static_cast<char>(code < 0x80 ? code : 0xC0 | code >> 6);
    out[1] = static_cast<char>(0x80 | (code & 0x3F));
    out += code < 0x80 ? 1 : 2;
  }
  scratch.end_at(out);
  return scratch.bytes();
}

std::string to_byte_level(std::string_view bytes) {
  thread_local Buffer<char> scratch;
  return std::string(spell_byte_level(bytes, scratch));
}

std::optional<char> byte_spelled_as(char32_t code) {
  if (code >= kSpellings.byte_of.size() || kSpellings.byte_of[code] < 0) return std::nullopt;
  return static_cast<char>(kSpellings.byte_of[code]);
}

std::optional<std::string> from_byte_level(std::string_view text) {
  std::string bytes;
  for (size_t offset = 0; offset < text.size();) {
    const auto [code, size] = decode(&text[offset]);
    const std::optional<char> byte = byte_spelled_as(code);
    if (!byte) return std::nullopt;
    bytes += *byte;
    offset += size;
  }
  return bytes;
}

}  // namespace corpusmill
