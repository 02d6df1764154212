#include "tokenizer/training/segmenter.h"

#include "base/unicode/utf8.h"

namespace corpusmill {

void Segmenter::for_each_part(std::string_view text, const std::function<void(std::string_view)>& visit) {
  size_t start = 0;
  if (!std::ranges::all_of(text, is_ascii)) {
    words_.start(text);
    for (size_t end = words_.after(0); end < text.size(); end = words_.after(end)) {
      const char32_t before = decode(&text[character_start(text, end - 1)]).code;
      const char32_t after = decode(&text[end]).code;
      if (!letters_.contains(before) || !(unspaced_.contains(before) || unspaced_.contains(after))) continue;
      visit(text.substr(start, end - start));
      start = end;
    }
  }
  visit(text.substr(start));
}

}  // namespace corpusmill
