#include "curation/quality/scanning.h"

#include <bit>

#include "base/simd.h"
#include "base/unicode/utf8.h"

namespace corpusmill::quality {
namespace {

template <typename Test>
size_t count_where(std::string_view text, const Test& test) {
  return simd::with_simd([&]<typename Block>() {
    size_t count = 0;
    for (size_t at = 0; at < text.size(); at += simd::kBlock) {
      count += static_cast<size_t>(std::popcount(test(Block(&text[at])) & simd::within(text.size() - at)));
    }
    return count;
  });
}

}  // namespace

size_t length_of(std::string_view text) {
  return text.size() - count_where(text, [](const auto& block) { return block.between(0x80, 0xBF); });
}

size_t count_byte(std::string_view text, char byte) {
  return count_where(text, [byte](const auto& block) { return block.equal(byte); });
}

size_t find_part(std::string_view text, std::string_view part, size_t from) {
  if (part.size() > text.size()) return std::string_view::npos;
  const size_t places = text.size() - part.size() + 1;
  const size_t middle = part.size() / 2;
  return simd::with_simd([&]<typename Block>() {
    for (size_t at = from; at < places; at += simd::kBlock) {
      uint64_t likely = Block(&text[at]).equal(part.front()) & Block(&text[at + middle]).equal(part[middle]) &
                        Block(&text[at + part.size() - 1]).equal(part.back()) & simd::within(places - at);
      for (; likely != 0; likely &= likely - 1) {
        const size_t place = at + static_cast<size_t>(std::countr_zero(likely));
        if (text.substr(place, part.size()) == part) return place;
      }
    }
    return std::string_view::npos;
  });
}

size_t count_part(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = find_part(text, part); at != std::string_view::npos; at = find_part(text, part, at + part.size())) {
    ++count;
  }
  return count;
}

std::string_view take_broad_line(std::string_view& text) {
  const size_t end = simd::with_simd([text]<typename Block>() {
    for (size_t at = 0; at < text.size(); at += simd::kBlock) {
      const char* bytes = &text[at];
      const Block block(bytes);
      uint64_t endings = block.between(0x0A, 0x0D) | block.between(0x1C, 0x1E);
      if (block.non_ascii() != 0) {
        const Block second(bytes + 1);
        endings |= (block.equal('\xC2') & second.equal('\x85')) |
                   (block.equal('\xE2') & second.equal('\x80') & Block(bytes + 2).between(0xA8, 0xA9));
      }
      if (endings != 0) return std::min(at + static_cast<size_t>(std::countr_zero(endings)), text.size());
    }
    return text.size();
  });
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : decode(text.data()).size);
  return line;
}

}  // namespace corpusmill::quality
