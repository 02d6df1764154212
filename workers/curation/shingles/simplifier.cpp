#include "curation/shingles/simplifier.h"

#include <unicode/uchar.h>

#include <bit>

#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

using AsciiVector = uint8_t __attribute__((vector_size(16)));

/// Simplifies 16 bytes as if they were ASCII without digits, and returns for how many of the first that is true.
size_t simplify_ascii(const char* in, char* out) {
  const auto bytes = load<AsciiVector>(in);
  const AsciiVector lower = bytes | 0x20;
  const AsciiVector simple = lower - 'a' < 26 ? lower : AsciiVector{} + ' ';
  std::memcpy(out, &simple, sizeof simple);
  const auto stops = std::bit_cast<std::array<uint64_t, 2>>((bytes - '0' < 10) | (bytes > 0x7F));
  if ((stops[0] | stops[1]) == 0) return sizeof bytes;
  return static_cast<size_t>(stops[0] != 0 ? std::countr_zero(stops[0]) : 64 + std::countr_zero(stops[1])) / 8;
}

/// A Hangul syllable grows most, from three bytes to nine. The last character may end three bytes later.
size_t most_simplified_bytes(size_t bytes) { return 3 * (bytes + 3); }

bool starts_with_some_ascii(const char* text) { return (load<uint32_t>(text) & 0x80808080) == 0; }

bool is_decimal_separator(char32_t code) {
  return code == ',' || code == '.' || code == 0x60C || code == 0x66B || (code >= 0x2396 && code <= 0x2398);
}

bool has_property(char32_t code, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

}  // namespace

size_t Simplifier::append(std::string_view padded_text, size_t from, size_t until, SimplifiedText& simplified) {
  using enum SimpleForm::Kind;
  const char* const in = padded_text.data();
  Buffer<char>& bytes = simplified.bytes;
  char* out = bytes.spare(most_simplified_bytes(until - from));
  const auto mark_unusual = [&] { simplified.unusual.push_back(static_cast<uint32_t>(out - bytes.data())); };

  size_t at = from;
  while (at < until) {
    const size_t done = simplify_ascii(in + at, out);
    if (done == sizeof(AsciiVector) && at + done <= until) {
      at += sizeof(AsciiVector);
      out += sizeof(AsciiVector);
      continue;
    }
    out += std::min(done, until - at);
    at += std::min(done, until - at);
    // Other scripts stay in this loop, whose table also has the spaces between their words.
    while (at < until) {
      const Character character = decode(in + at);
      const SimpleForm& form = forms_[character.code];
      std::memcpy(out, &form, sizeof form);
      size_t next = at + character.size;
      if (form.kind != plain) {
        if (form.kind == digit) {
          next = skip_number(padded_text, at);
        } else if (form.kind == capital_sigma) {
          if (is_final_sigma(padded_text, at)) std::ranges::copy(std::string_view("ς"), out);
        } else if (form.kind == sorted_mark) {
          mark_unusual();
          bytes.end_at(out);
          at = append_sorted_marks(padded_text, at, bytes);
          out = bytes.spare(most_simplified_bytes(until - std::min(at, until)));
          continue;
        } else if (form.kind == unusual || out[-1] == ' ') {
          mark_unusual();
        }
      }
      out += form.size;
      at = next;
      if (at + sizeof(uint32_t) <= until && starts_with_some_ascii(in + at)) break;
    }
  }
  bytes.end_at(out);
  return at;
}

size_t Simplifier::skip_number(std::string_view text, size_t at) {
  const auto after_digits = [&](size_t end) {
    while (end < text.size()) {
      const Character character = decode(&text[end]);
      if (forms_[character.code].kind != SimpleForm::Kind::digit) break;
      end += character.size;
    }
    return end;
  };
  const size_t whole_end = after_digits(at);
  if (whole_end == text.size()) return whole_end;
  const Character separator = decode(&text[whole_end]);
  if (!is_decimal_separator(separator.code)) return whole_end;
  const size_t fraction_end = after_digits(whole_end + separator.size);
  return fraction_end > whole_end + separator.size ? fraction_end : whole_end;
}

size_t Simplifier::append_sorted_marks(std::string_view text, size_t at, Buffer<char>& out) {
  std::u32string kept;
  const auto goes_on = [&] {
    const auto code = static_cast<UChar32>(decode(&text[at]).code);
    return kept.empty() || u_getIntPropertyValue(code, UCHAR_LEAD_CANONICAL_COMBINING_CLASS) != 0;
  };
  while (at < text.size() && goes_on()) {
    const Character character = decode(&text[at]);
    for_each_character(forms_[character.code].text(), [&](char32_t code, std::string_view) { kept += code; });
    at += character.size;
  }
  std::ranges::stable_sort(kept, {}, [](char32_t code) { return u_getCombiningClass(static_cast<UChar32>(code)); });
  for (const char32_t code : kept) out.append(to_utf8(code));
  return at;
}

bool Simplifier::is_final_sigma(std::string_view text, size_t at) {
  for (size_t after = at + decode(&text[at]).size; after < text.size();) {
    const Character character = decode(&text[after]);
    after += character.size;
    if (has_property(character.code, UCHAR_CASE_IGNORABLE)) continue;
    if (has_property(character.code, UCHAR_CASED)) return false;
    break;
  }
  while (at > 0) {
    at = character_start(text, at - 1);
    const char32_t code = decode(&text[at]).code;
    if (!has_property(code, UCHAR_CASE_IGNORABLE)) return has_property(code, UCHAR_CASED);
  }
  return false;
}

}  // namespace corpusmill
