#include "tokenizer/text/boundaries.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include "tokenizer/text/icu_status.h"

namespace corpusmill {

struct Boundaries::State {
  std::unique_ptr<icu::BreakIterator> iterator;
  icu::LocalUTextPointer text;
};

Boundaries::Boundaries(Kind kind) : state_(std::make_unique<State>()) {
  UErrorCode status = U_ZERO_ERROR;
  const auto create = kind == Kind::word       ? icu::BreakIterator::createWordInstance
                      : kind == Kind::grapheme ? icu::BreakIterator::createCharacterInstance
                                               : icu::BreakIterator::createSentenceInstance;
  state_->iterator.reset(create(kind == Kind::greek_sentence ? icu::Locale("el") : icu::Locale::getRoot(), status));
  check_icu(status);
}

Boundaries::~Boundaries() = default;

void Boundaries::start(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  state_->text.adoptInstead(
      utext_openUTF8(state_->text.orphan(), text.data(), static_cast<int64_t>(text.size()), &status));
  state_->iterator->setText(state_->text.getAlias(), status);
  check_icu(status);
}

size_t Boundaries::after(size_t offset) {
  return static_cast<size_t>(state_->iterator->following(static_cast<int32_t>(offset)));
}

}  // namespace corpusmill
