#include "base/base64.h"

#include <array>

namespace corpusmill {
namespace {

constexpr uint32_t kNoDigit = 1U << 24;

/// For each of the four places in a group, the bits that each digit gives to the three bytes.
constexpr auto kDigitBits = [] {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::array<uint32_t, 256>, 4> bits{};
  for (uint32_t place = 0; place < 4; ++place) {
    bits[place].fill(kNoDigit);
    for (uint32_t value = 0; value < kDigits.size(); ++value) {
      const uint32_t group = value << (18 - 6 * place);
      bits[place][static_cast<uint8_t>(kDigits[value])] = group >> 16 | (group & 0xFF00) | (group & 0xFF) << 16;
    }
  }
  return bits;
}();

}  // namespace

bool append_from_base64(std::string_view text, Buffer<char>& out) {
  if (text.size() % 4 != 0) return false;
  if (text.empty()) return true;
  char* next = out.spare(text.size());
  uint32_t seen = 0;
  const auto add_group = [&](const char* digits) {
    const auto bits = [&](size_t place) { return kDigitBits[place][static_cast<uint8_t>(digits[place])]; };
    const uint32_t group = bits(0) | bits(1) | bits(2) | bits(3);
    std::memcpy(std::exchange(next, next + 3), &group, sizeof group);
    seen |= group;
  };
  for (size_t at = 0; at + 4 < text.size(); at += 4) add_group(&text[at]);
  const size_t padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  std::array last = {'A', 'A', 'A', 'A'};
  text.copy(last.data(), 4 - padding, text.size() - 4);
  add_group(last.data());
  if (seen >= kNoDigit) return false;
  out.end_at(next - padding);
  return true;
}

std::optional<std::string> from_base64(std::string_view text) {
  thread_local Buffer<char> bytes;
  bytes.clear();
  return !text.empty() && append_from_base64(text, bytes) ? std::optional<std::string>(bytes.bytes()) : std::nullopt;
}

}  // namespace corpusmill
