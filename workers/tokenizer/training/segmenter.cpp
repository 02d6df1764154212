#include "tokenizer/training/segmenter.h"

#include <algorithm>

#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

char32_t character_before(std::string_view text, size_t offset) {
  return decode(&text[character_start(text, offset - 1)]).code;
}

}  // namespace

Segmenter::Segmenter(const fs::path& korean_dictionary) {
  if (!korean_dictionary.empty()) morphemes_.emplace(korean_dictionary);
}

void Segmenter::cut_between_words(std::string_view text) {
  words_.start(text);
  for (size_t end = words_.after(0); end < text.size(); end = words_.after(end)) {
    const char32_t before = character_before(text, end);
    if (letters_.contains(before) && (unspaced_.contains(before) || unspaced_.contains(decode(&text[end]).code))) {
      cuts_.push_back(end);
    }
  }
}

/// Each run of letters is analysed alone, so its cuts do not depend on what it was counted with.
void Segmenter::cut_between_morphemes(std::string_view text, Morphemes& morphemes) {
  for (size_t start = 0; start < text.size();) {
    size_t end = start;
    bool has_hangul = false;
    for (; end < text.size() && letters_.contains(decode(&text[end]).code); end += decode(&text[end]).size) {
      has_hangul = has_hangul || hangul_.contains(decode(&text[end]).code);
    }
    const std::string_view word = text.substr(start, end - start);
    const auto cut = [&](size_t at) {
      if (at >= word.size() || is_continuation(word[at])) return;
      if (hangul_.contains(character_before(word, at)) || hangul_.contains(decode(&word[at]).code)) {
        cuts_.push_back(start + at);
      }
    };
    if (has_hangul) morphemes.for_each_end(word, cut);
    start = word.empty() ? start + decode(&text[start]).size : end;
  }
}

void Segmenter::for_each_part(std::string_view text, const std::function<void(std::string_view)>& visit) {
  cuts_.clear();
  if (!std::ranges::all_of(text, is_ascii)) {
    cut_between_words(text);
    if (morphemes_) {
      cut_between_morphemes(text, *morphemes_);
      std::ranges::sort(cuts_);
    }
  }
  size_t start = 0;
  for (const size_t end : cuts_) {
    if (end > start) visit(text.substr(start, end - start));
    start = end;
  }
  visit(text.substr(start));
}

}  // namespace corpusmill
