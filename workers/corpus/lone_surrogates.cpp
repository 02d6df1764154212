#include "corpus/lone_surrogates.h"

#include <charconv>
#include <cstdint>
#include <string_view>

namespace corpusmill {
namespace {

/// The UTF-16 unit of a `\uXXXX` escape at `offset`, or 0.
uint32_t escaped_unit(std::string_view line, size_t offset) {
  if (offset + 6 > line.size() || line.substr(offset, 2) != "\\u") return 0;
  uint32_t unit = 0;
  const char* digits = line.data() + offset + 2;
  return std::from_chars(digits, digits + 4, unit, 16).ptr == digits + 4 ? unit : 0;
}

}  // namespace

size_t replace_lone_surrogates(std::span<char> bytes) {
  const std::string_view line(bytes.data(), bytes.size());
  size_t replaced = 0;
  for (size_t at = line.find('\\'); at != std::string_view::npos; at = line.find('\\', at + 2)) {
    const uint32_t unit = escaped_unit(line, at);
    if ((unit & 0xF800) != 0xD800) continue;
    if (unit < 0xDC00 && (escaped_unit(line, at + 6) & 0xFC00) == 0xDC00) {
      at += 6;
    } else {
      std::string_view("fffd").copy(&bytes[at + 2], 4);
      ++replaced;
    }
  }
  return replaced;
}

}  // namespace corpusmill
