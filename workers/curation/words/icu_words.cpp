#include "curation/words/icu_words.h"

#include <unicode/brkiter.h>
#include <unicode/ustring.h>
#include <unicode/utext.h>

#include "base/unicode/utf8.h"
#include "tokenizer/text/icu_status.h"

namespace corpusmill {

struct IcuWords::State {
  std::unique_ptr<icu::BreakIterator> iterator;
  icu::LocalUTextPointer text;
  Buffer<char16_t> units;
};

IcuWords::IcuWords() : state_(std::make_unique<State>()) {
  UErrorCode status = U_ZERO_ERROR;
  state_->iterator.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  check_icu(status);
  // ICU cuts text that starts with U+30FC in another way until it has loaded its Japanese dictionary. Loading that
  // first makes a document's words independent of what the thread has seen.
  Buffer<WordSpan> unused;
  append("日本語", 0, unused);
}

IcuWords::~IcuWords() = default;

void IcuWords::append(std::string_view text, size_t start, Buffer<WordSpan>& words) {
  // ICU could read the UTF-8, but some of its dictionaries would then take bytes for characters.
  const auto bytes = static_cast<int32_t>(text.size() - start);
  char16_t* units = state_->units.spare(text.size() - start + 1);
  int32_t unit_count = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(units, bytes + 1, &unit_count, text.data() + start, bytes, &status);
  state_->text.adoptInstead(utext_openUChars(state_->text.orphan(), units, unit_count, &status));
  state_->iterator->setText(state_->text.getAlias(), status);
  check_icu(status);
  size_t end = start;
  for (int32_t unit = 0; unit < unit_count; start = end) {
    for (const int32_t boundary = state_->iterator->next(); unit < boundary;) {
      const uint32_t size = decode(&text[end]).size;
      end += size;
      unit += size == 4 ? 2 : 1;
    }
    const std::string_view word = trim(text.substr(start, end - start));
    if (word.empty()) continue;
    words.push_back({static_cast<uint32_t>(word.data() - text.data()), static_cast<uint32_t>(word.size())});
  }
}

}  // namespace corpusmill
