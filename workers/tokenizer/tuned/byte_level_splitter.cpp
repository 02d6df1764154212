#include "tokenizer/tuned/byte_level_splitter.h"

#include "base/strings.h"
#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

struct Sets {
  CodePointSet letters = CodePointSet::from_regex_class("L");
  CodePointSet numbers = CodePointSet::from_regex_class("N");
  CodePointSet spaces = CodePointSet::from_regex_class("Space");
  CodePointSet others = CodePointSet::from_icu("[:Any:]") - letters - numbers - spaces;
};

const Sets& sets() {
  static const Sets kSets;
  return kSets;
}

/// The size of the 's, 't, 're, 've, 'm, 'll or 'd that `text` starts with, or 0.
size_t contraction(std::string_view text, bool any_case) {
  if (text[0] != '\'') return 0;
  std::string start(text.substr(1, 2));
  if (any_case && start == "ſ") return 3;
  if (any_case) start = ascii_lowercase(start);
  for (const std::string_view ending : {"s", "t", "re", "ve", "m", "ll", "d"}) {
    if (start.starts_with(ending)) return 1 + ending.size();
  }
  return 0;
}

}  // namespace

PatternClasses::PatternClasses()
    : letters_(sets().letters), numbers_(sets().numbers), spaces_(sets().spaces), others_(sets().others) {}

size_t PatternClasses::skip(std::string_view text, size_t offset, const CodePointSet& set, size_t limit) {
  for (Character next{}; offset < text.size() && limit-- > 0 && set.contains((next = decode(&text[offset])).code);) {
    offset += next.size;
  }
  return offset;
}

size_t PatternClasses::end_of_spaces(std::string_view text) const {
  const size_t end = skip(text, 0, spaces_);
  const size_t last = character_start(text, end - 1);
  return end == text.size() || last == 0 ? end : last;
}

size_t Gpt2Splitter::first_piece(std::string_view text) const {
  if (const size_t size = contraction(text, /*any_case=*/false)) return size;
  const size_t start = text[0] == ' ' ? 1 : 0;
  for (const CodePointSet* set : {&letters_, &numbers_, &others_}) {
    if (const size_t end = skip(text, start, *set); end > start) return end;
  }
  return end_of_spaces(text);
}

size_t Llama3Splitter::first_piece(std::string_view text) const {
  if (const size_t size = contraction(text, /*any_case=*/true)) return size;
  const auto [code, size] = decode(text.data());
  if (numbers_.contains(code)) return skip(text, 0, numbers_, most_digits_);
  if (code != '\r' && code != '\n') {
    if (const size_t end = skip(text, size, letters_); end > size || letters_.contains(code)) return end;
  }
  const size_t start = code == ' ' ? 1 : 0;
  if (const size_t end = skip(text, start, others_); end > start) {
    return std::min(text.find_first_not_of("\r\n", end), text.size());
  }
  const size_t last_line = text.substr(0, skip(text, 0, spaces_)).find_last_of("\r\n");
  return last_line != std::string_view::npos ? last_line + 1 : end_of_spaces(text);
}

}  // namespace corpusmill
