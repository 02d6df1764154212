#include "curation/words/word_breaker.h"

#include <bit>

#include "base/simd.h"
#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

bool joins_freely(WordRole role) { return role <= WordRole::connector; }
bool is_letter_role(WordRole role) { return role == WordRole::letter || role == WordRole::hebrew_letter; }
bool stands_between(WordRole role) { return role >= WordRole::between_letters && role <= WordRole::between_either; }

bool joins_across(WordRole before, WordRole middle, WordRole after) {
  if (is_letter_role(before)) return middle != WordRole::between_numbers && is_letter_role(after);
  return before == WordRole::number && middle != WordRole::between_letters && after == WordRole::number;
}

/// `visible` has the bytes of whole ASCII fields.
template <typename Block>
void append_ascii_words(const Block& block, uint64_t visible, size_t offset, Buffer<WordSpan>& words) {
  const uint64_t letters = (block.between('a', 'z') | block.between('A', 'Z')) & visible;
  const uint64_t digits = block.between('0', '9') & visible;
  const uint64_t either = block.equal('.') | block.equal('\'');
  const uint64_t joining = letters | digits | (block.equal('_') & visible) |
                           (letters << 1 & letters >> 1 & (either | block.equal(':'))) |
                           (digits << 1 & digits >> 1 & (either | block.equal(',') | block.equal(';')));
  uint64_t firsts = visible & ~(joining & joining << 1);
  uint64_t lasts = visible & ~(joining & joining >> 1);
  constexpr int kAtOnce = 8;
  WordSpan* out = words.spare(simd::kBlock);
  const WordSpan* end = out + std::popcount(firsts);
  // Writing a few too many costs less than a loop whose length cannot be predicted.
  while (out < end) {
#pragma GCC unroll 8
    for (int place = 0; place < kAtOnce; ++place) {
      const int first = std::countr_zero(firsts);
      *out++ = {static_cast<uint32_t>(offset) + static_cast<uint32_t>(first),
                static_cast<uint32_t>(std::countr_zero(lasts) - first + 1)};
      firsts &= firsts - 1;
      lasts &= lasts - 1;
    }
  }
  words.end_at(end);
}

}  // namespace

size_t WordBreaker::next_safe_cut(std::string_view text, size_t offset) {
  while (offset < text.size() && text[offset] != ' ' && text[offset] != '\n') ++offset;
  return std::min(offset, text.size());
}

[[gnu::always_inline]] inline WordBreaker::Seen WordBreaker::look(std::string_view text, size_t at) {
  if (at >= text.size()) return {WordRole::ascii_space, 0};
  const auto [code, size] = decode(&text[at]);
  if (size == 4) return {word_role_of(code), size};
  if (roles_[code] == WordRole::unknown) [[unlikely]] {
    roles_[code] = word_role_of(code);
  }
  return {roles_[code], size};
}

inline size_t WordBreaker::after_marks(std::string_view text, size_t at) {
  for (Seen next = look(text, at); next.role == WordRole::extend; next = look(text, at)) at += next.size;
  return at;
}

inline size_t WordBreaker::end_of_word(std::string_view text, size_t at, WordRole last) {
  if (last == WordRole::for_icu) return 0;
  if (last == WordRole::hangul) {
    while (look(text, at).role == WordRole::hangul) at += 3;
  }
  if (!joins_freely(last)) return after_marks(text, at);
  while (true) {
    const Seen next = look(text, at);
    if (joins_freely(next.role)) {
      last = next.role;
    } else if (next.role == WordRole::ascii_space) {
      return at;
    } else if (next.role != WordRole::extend) {
      if (last == WordRole::hebrew_letter && (text[at] == '\'' || text[at] == '"')) return 0;
      if (!stands_between(next.role)) return at;
      if (!joins_across(last, next.role, look(text, after_marks(text, at + next.size)).role)) return at;
    }
    at += next.size;
  }
}

size_t WordBreaker::cut_by_icu(std::string_view text, size_t at, Buffer<WordSpan>& words) {
  if (!icu_) icu_.emplace();
  const size_t end = next_safe_cut(text, at);
  icu_->append(text.substr(0, end), at, words);
  return end;
}

size_t WordBreaker::cut_by_roles(std::string_view text, size_t at, Buffer<WordSpan>& words) {
  size_t field = at;
  size_t words_before_field = words.size();
  while (at < text.size()) {
    const Seen first = look(text, at);
    if (first.role == WordRole::ascii_space) {
      field = ++at;
      if (at == text.size() || is_ascii(text[at])) break;
      words_before_field = words.size();
    } else if (first.role == WordRole::other_space) {
      at += first.size;
    } else if (const size_t end = end_of_word(text, at + first.size, first.role); end != 0) {
      words.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(end - at)});
      at = end;
    } else {
      words.resize(words_before_field);
      return cut_by_icu(text, field, words);
    }
  }
  return at;
}

void WordBreaker::cut(std::string_view padded_utf8, Buffer<WordSpan>& words) {
  words.clear();
  simd::with_simd([&]<typename Block>() {
    for (size_t at = 0; at < padded_utf8.size();) {
      const Block block(&padded_utf8[at]);
      const uint64_t inside = simd::within(padded_utf8.size() - at);
      const uint64_t spaces = block.between(0x09, 0x0D) | block.between(0x1C, 0x20) | ~inside;
      const uint64_t foreign = block.non_ascii() & inside;
      const uint64_t cuts = spaces & (foreign - 1) & ~foreign;
      const auto whole_fields = static_cast<size_t>(std::bit_width(cuts));
      append_ascii_words(block, ~spaces & simd::within(whole_fields), at, words);
      at += whole_fields;
      if (foreign != 0 || cuts == 0) at = cut_by_roles(padded_utf8, at, words);
    }
  });
}

}  // namespace corpusmill
