#include "retro/bert_counter.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "base/strings.h"
#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

bool is_in(char32_t code, uint32_t categories) { return (U_GET_GC_MASK(static_cast<UChar32>(code)) & categories) != 0; }

enum class Kind : uint8_t { other, punctuation, space };

/// Only ASCII has a kind of its own.
Kind kind_of(char byte) {
  static constexpr auto kKinds = [] {
    std::array<Kind, 256> kinds{};
    for (const char mark : std::string_view(R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)")) {
      kinds[static_cast<uint8_t>(mark)] = Kind::punctuation;
    }
    for (const char space : std::string_view(" \t\n\r")) kinds[static_cast<uint8_t>(space)] = Kind::space;
    return kinds;
  }();
  return kKinds[static_cast<uint8_t>(byte)];
}

bool is_ideograph(char32_t code) {
  return (code >= 0x3400 && code <= 0x4DBF) || (code >= 0x4E00 && code <= 0x9FFF) ||
         (code >= 0xF900 && code <= 0xFAFF) || (code >= 0x20000 && code <= 0x2A6DF) ||
         (code >= 0x2A700 && code <= 0x2CEAF) || (code >= 0x2F800 && code <= 0x2FA1F);
}

bool is_punctuation(char32_t code) {
  return code < 0x80 ? kind_of(static_cast<char>(code)) == Kind::punctuation : is_in(code, U_GC_P_MASK);
}

/// Lower case, without accents.
std::string folded(std::string word) {
  if (std::ranges::all_of(word, is_ascii)) return ascii_lowercase(word);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form = icu::Normalizer2::getNFDInstance(status);
  if (form == nullptr) throw Error(Cause::error, "ICU has no normalization data");
  std::string decomposed;
  form->normalize(icu::UnicodeString::fromUTF8(word).toLower(icu::Locale::getRoot()), status).toUTF8String(decomposed);
  word.clear();
  for_each_character(decomposed, [&word](char32_t code, std::string_view bytes) {
    if (!is_in(code, U_GC_MN_MASK)) word += bytes;
  });
  return word;
}

}  // namespace

BertCounter::BertCounter(const Vocabulary& vocabulary, bool lowercase)
    : vocabulary_(vocabulary), lowercase_(lowercase) {
  for (const std::string& piece : vocabulary.tokens()) longest_piece_ = std::max(longest_piece_, piece.size());
}

uint64_t BertCounter::count(std::string_view text) {
  padded_.assign(text).append(sizeof(WordKey), ' ');
  // A sigma's lower case depends on letters beyond a full stop. Otherwise punctuation ends a word, and far fewer
  // differ.
  const Kind last_in_word = lowercase_ && text.find("Σ") != std::string_view::npos ? Kind::punctuation : Kind::other;
  uint64_t tokens = 0;
  for (const char *next = padded_.data(), *const end = next + text.size(); next < end; ++next) {
    const char* const start = next;
    while (kind_of(*next) <= last_in_word) ++next;
    if (next != start) tokens += count_cached({start, next});
    tokens += kind_of(*next) == Kind::punctuation ? 1 : 0;
  }
  return tokens;
}

uint64_t BertCounter::count_cached(std::string_view word) {
  if (word.size() > WordKey::kLongest) return count_uncached(word);
  if (constexpr size_t kMostKnown = 400'000; known_.size() == kMostKnown) known_.clear();
  const auto [entry, added] = known_.try_emplace(WordKey::of(word.data(), word.size()));
  if (added) entry->second = static_cast<uint32_t>(count_uncached(word));
  return entry->second;
}

uint64_t BertCounter::count_uncached(std::string_view text) const {
  uint64_t tokens = 0;
  std::string word;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (is_in(code, U_GC_Z_MASK) || is_ideograph(code)) {
      tokens += count_word(std::exchange(word, {}));
      if (is_ideograph(code)) tokens += count_word(std::string(bytes));
    } else if (code != 0xFFFD && !is_in(code, U_GC_CC_MASK | U_GC_CF_MASK)) {
      word += bytes;
    }
  });
  return tokens + count_word(std::move(word));
}

uint64_t BertCounter::count_word(std::string word) const {
  if (lowercase_) word = folded(std::move(word));
  uint64_t tokens = 0;
  const std::string_view whole = word;
  const char* start = whole.begin();
  for_each_character(whole, [&](char32_t code, std::string_view bytes) {
    if (!is_punctuation(code)) return;
    // One character is one token, known or not.
    tokens += cover({std::exchange(start, bytes.end()), bytes.begin()}) + 1;
  });
  return tokens + cover({start, whole.end()});
}

uint64_t BertCounter::cover(std::string_view word) const {
  constexpr size_t kLongestWord = 200;
  if (word.size() > kLongestWord && count_characters(word) > kLongestWord) return 1;
  uint64_t pieces = 0;
  for (std::string piece; !word.empty(); ++pieces) {
    const size_t mark = pieces == 0 ? 0 : 2;
    size_t size = character_start(word, std::min(word.size(), longest_piece_));
    piece.assign(mark, '#').append(word.substr(0, size));
    while (size > 0 && vocabulary_.find(std::string_view(piece).substr(0, mark + size)) == kNoToken) {
      size = character_start(word, size - 1);
    }
    if (size == 0) return 1;
    word.remove_prefix(size);
  }
  return pieces;
}

}  // namespace corpusmill
