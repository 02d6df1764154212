#include "curation/words/word_breaker.h"

#include "base/unicode/utf8.h"

namespace corpusmill {

void WordBreaker::cut(std::string_view padded_utf8, Buffer<WordSpan>& words) {
  words.clear();
  icu_.start(padded_utf8);
  for (size_t at = 0; at < padded_utf8.size();) {
    const size_t end = icu_.after(at);
    const std::string_view word = trim(padded_utf8.substr(at, end - at));
    if (!word.empty()) {
      words.push_back({static_cast<uint32_t>(word.data() - padded_utf8.data()), static_cast<uint32_t>(word.size())});
    }
    at = end;
  }
}

}  // namespace corpusmill
