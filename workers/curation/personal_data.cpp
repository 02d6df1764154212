#include "curation/personal_data.h"

#include <unicode/uchar.h>

#include <array>
#include <bit>
#include <optional>

#include "base/simd.h"
#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {
namespace personal {

/// Copies a text to `out` with some stretches replaced.
class Rewriter {
 public:
  Rewriter(std::string_view text, Buffer<char>& out) : text_(text), out_(out) {}

  void replace(size_t start, size_t end, std::string_view replacement) {
    out_.append(text_.substr(copied_, start - copied_));
    out_.append(replacement);
    copied_ = end;
    ++replaced_;
  }
  size_t finish() {
    if (replaced_ > 0) out_.append(text_.substr(copied_));
    return replaced_;
  }

 private:
  std::string_view text_;
  Buffer<char>& out_;
  size_t copied_ = 0;
  size_t replaced_ = 0;
};

char byte_at(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_alphanumeric(char byte) { return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'); }
bool is_in_label(char byte) { return is_alphanumeric(byte) || byte == '-'; }
bool is_in_local_part(char byte) {
  return is_alphanumeric(byte) || std::string_view("!#$%&'*+/=?^_`{|}~-").find(byte) != std::string_view::npos;
}

/// Of the character that holds byte `at`.
bool is_word_character(std::string_view text, size_t at) {
  if (is_ascii(text[at])) return is_alphanumeric(text[at]) || text[at] == '_';
  const auto code = static_cast<UChar32>(decode(&text[character_start(text, at)]).code);
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK)) != 0;
}

struct Octets {
  size_t end;
  uint32_t value = 0;
  bool has_leading_zero = false;

  /// Takes the longest octet at `end`, if there is one.
  bool take(std::string_view text) {
    const size_t start = end;
    uint32_t octet = 0;
    for (; end < start + 3 && is_digit(byte_at(text, end)); ++end) {
      const uint32_t longer = octet * 10 + static_cast<uint32_t>(text[end] - '0');
      if (longer > 255) break;
      octet = longer;
    }
    value = value << 8 | octet;
    has_leading_zero = has_leading_zero || (end > start + 1 && text[start] == '0');
    return end > start;
  }
  bool take_with_dot(std::string_view text) { return take(text) && byte_at(text, end++) == '.'; }
};

/// Where `[1.2.3.4]` or `[1.2.3.name:]` ends.
std::optional<size_t> end_of_literal(std::string_view text, size_t bracket) {
  Octets octets{bracket + 1};
  for (int octet = 0; octet < 3; ++octet) {
    if (!octets.take_with_dot(text)) return std::nullopt;
  }
  size_t end = octets.end;
  if (octets.take(text) && byte_at(text, octets.end) == ']') return octets.end + 1;
  while (is_in_label(byte_at(text, end))) ++end;
  if (is_alphanumeric(text[end - 1]) && text.substr(end).starts_with(":]")) return end + 2;
  return std::nullopt;
}

std::optional<size_t> end_of_domain(std::string_view text, size_t start) {
  if (byte_at(text, start) == '[') return end_of_literal(text, start);
  size_t labels = 0;
  size_t end = start;
  while (is_alphanumeric(byte_at(text, start))) {
    ++labels;
    for (size_t at = start; is_in_label(byte_at(text, at)); ++at) {
      if (text[at] != '-') end = at + 1;
    }
    if (byte_at(text, end) != '.') break;
    start = end + 1;
  }
  return labels >= 2 ? std::optional(end) : std::nullopt;
}

/// The earliest word boundary, not before `floor`, from which a local part reaches the @ at `sign`.
std::optional<size_t> start_of_local_part(std::string_view text, size_t floor, size_t sign) {
  std::optional<size_t> start;
  for (size_t at = sign; at-- > floor;) {
    if (text[at] == '.' && is_in_local_part(text[at + 1])) continue;
    if (!is_in_local_part(text[at])) break;
    if (is_word_character(text, at) != (at > 0 && is_word_character(text, at - 1))) start = at;
  }
  return start;
}

bool is_public(uint32_t address) {
  struct Network {
    uint32_t first;
    int prefix;
  };
  constexpr auto kPrivate = std::to_array<Network>({
      {0x00000000, 8},   // 0/8
      {0x0A000000, 8},   // 10/8
      {0x64400000, 10},  // 100.64/10
      {0x7F000000, 8},   // 127/8
      {0xA9FE0000, 16},  // 169.254/16
      {0xAC100000, 12},  // 172.16/12
      {0xC0000000, 24},  // 192.0.0/24
      {0xC0000200, 24},  // 192.0.2/24
      {0xC0A80000, 16},  // 192.168/16
      {0xC6120000, 15},  // 198.18/15
      {0xC6336400, 24},  // 198.51.100/24
      {0xCB007100, 24},  // 203.0.113/24
      {0xF0000000, 4},   // 240/4
  });
  if (address == 0xC0000009 || address == 0xC000000A) return true;  // 192.0.0.9 and .10
  return std::ranges::none_of(
      kPrivate, [address](const Network& network) { return (address ^ network.first) >> (32 - network.prefix) == 0; });
}

/// Masks the address whose first dot is at `dot`, if there is one. Returns where the next match may start.
[[gnu::noinline]] size_t mask_address_at(std::string_view text, size_t floor, size_t dot, Rewriter& rewriter) {
  size_t start = dot;
  while (start > floor && dot - start < 3 && is_digit(text[start - 1])) --start;
  if (dot - start == 3 && text.substr(start, 3) > "255") ++start;
  Octets octets{start};
  for (int octet = 0; octet < 3; ++octet) {
    if (!octets.take_with_dot(text)) return floor;
  }
  if (!octets.take(text)) return floor;
  if (!octets.has_leading_zero && is_public(octets.value)) rewriter.replace(start, octets.end, kMaskedAddress);
  return octets.end;
}

}  // namespace personal
}  // namespace

size_t mask_emails(std::string_view text, Buffer<char>& out) {
  personal::Rewriter rewriter(text, out);
  size_t floor = 0;
  // Neither part can hold an @, so no byte is looked at for more than the two signs around it.
  for (size_t sign = text.find('@'); sign != std::string_view::npos; sign = text.find('@', sign + 1)) {
    const std::optional<size_t> end = personal::end_of_domain(text, sign + 1);
    const std::optional<size_t> start = end ? personal::start_of_local_part(text, floor, sign) : std::nullopt;
    if (!start) continue;
    rewriter.replace(*start, *end, kMaskedEmail);
    floor = *end;
  }
  return rewriter.finish();
}

size_t mask_addresses(std::string_view text, Buffer<char>& out) {
  personal::Rewriter rewriter(text, out);
  simd::with_simd([&]<typename Block> {
    size_t floor = 0;
    for (size_t offset = 1; offset < text.size(); offset += simd::kBlock) {
      const char* bytes = &text[offset];
      uint64_t dots = Block(bytes - 1).between('0', '9') & Block(bytes).equal('.') & Block(bytes + 1).between('0', '9');
      for (dots &= simd::within(text.size() - offset); dots != 0; dots &= dots - 1) {
        const size_t dot = offset + static_cast<size_t>(std::countr_zero(dots));
        if (dot > floor) floor = personal::mask_address_at(text, floor, dot, rewriter);
      }
    }
  });
  return rewriter.finish();
}

}  // namespace corpusmill
