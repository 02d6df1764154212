#include "curation/quality/text_analysis.h"

#include "base/error.h"
#include "base/unicode/utf8.h"

namespace corpusmill::quality {

void TextAnalysis::start(std::string_view text) {
  if (text.size() >= INT32_MAX) {
    throw Error(Cause::bad_input, "--filter cannot judge a document of 2 GiB or more. Split it into smaller ones");
  }
  text_ = text;
  has_words_ = false;
  rewritten_.reset();
}

void TextAnalysis::rewrite(Buffer<char> storage, std::string_view part) {
  if (part == text_) return;
  start(part);
  rewritten_ = std::move(storage);
}

std::string_view TextAnalysis::cut_words(size_t at, size_t size) {
  const std::string_view part = text_.substr(at, WordBreaker::next_safe_cut(text_, at + size) - at);
  breaker_.cut(part, spans_);
  return part;
}

const WordList& TextAnalysis::words() {
  if (std::exchange(has_words_, true)) return words_;
  constexpr size_t kFitsInCache = 8192;
  words_.clear();
  for (size_t at = 0; at < text_.size();) {
    const std::string_view part = cut_words(at, kFitsInCache);
    words_.append(part, spans_);
    at += part.size();
  }
  return words_;
}

size_t TextAnalysis::count_words(size_t enough) {
  if (has_words_) return words_.size();
  constexpr size_t kStep = 256;
  size_t count = 0;
  for (size_t at = 0; at < text_.size() && count < enough; count += spans_.size()) at += cut_words(at, kStep).size();
  return count;
}

size_t TextAnalysis::count_sentences(std::string_view line, size_t enough) {
  if (!sentences_) sentences_.emplace(is_greek_ ? Boundaries::Kind::greek_sentence : Boundaries::Kind::sentence);
  sentences_->start(line);
  size_t count = 0;
  for (size_t at = 0; at < line.size() && count < enough;) {
    const size_t end = sentences_->after(at);
    if (!trim(line.substr(at, end - at)).empty()) ++count;
    at = end;
  }
  return std::max<size_t>(count, 1);
}

}  // namespace corpusmill::quality
