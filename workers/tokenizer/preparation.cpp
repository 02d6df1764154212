#include "tokenizer/preparation.h"

#include "base/simd.h"
#include "base/unicode/utf8.h"
#include "tokenizer/text/text_edit.h"
#include "tokenizer/text/unicode_forms.h"

namespace corpusmill {
namespace {

constexpr size_t kLongestRun = 8;

/// The bits that start eight set bits in a row.
uint64_t eight_in_a_row(uint64_t bits) {
  bits &= bits >> 1;
  bits &= bits >> 2;
  return bits & bits >> 4;
}

/// The first offset from `offset` on where a long run could start: eight bytes recur 1, 3 or 4 bytes later.
/// Two-byte characters recur after 4 as well.
size_t find_possible_run(std::string_view text, size_t offset) {
  return simd::with_simd([&]<typename Block>() {
    for (size_t at = offset; at < text.size(); at += simd::kBlock - (kLongestRun - 1)) {
      const char* bytes = &text[at];
      const Block block(bytes);
      uint64_t starts = eight_in_a_row(block.equal(Block(bytes + 1)) & ~block.equal(' '));
      if (const uint64_t wide = block.non_ascii(); wide != 0) {
        starts |=
            eight_in_a_row(block.equal(Block(bytes + 3)) & wide) | eight_in_a_row(block.equal(Block(bytes + 4)) & wide);
      }
      if (starts != 0) return at + static_cast<size_t>(std::countr_zero(starts));
    }
    return text.size();
  });
}

}  // namespace

std::string_view cut_character_runs(std::string_view text, Buffer<char>& scratch) {
  TextEdit edit(text, scratch);
  for (size_t offset = 0; (offset = find_possible_run(text, offset)) < text.size();) {
    const size_t start = character_start(text, offset);
    const auto [code, size] = decode(&text[start]);
    for (offset = start + size; offset < text.size() && decode(&text[offset]).code == code;) offset += size;
    const size_t kept_end = start + kLongestRun * size;
    if (offset > kept_end && !is_whitespace(code)) edit.replace(kept_end, offset, "");
  }
  return edit.result();
}

std::string_view Preparation::apply(std::string_view text) {
  if (steps_.cut_runs) text = cut_character_runs(text, cut_);
  return steps_.lowercase ? lowercase(text, lowered_) : text;
}

}  // namespace corpusmill
