#include "curation/shingles/simple_forms.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/unicode/utf8.h"
#include "curation/words/characters.h"
#include "tokenizer/text/icu_status.h"

namespace corpusmill {
namespace {

bool is_cut_by_dictionary(UChar32 code) {
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(code, &status);
  return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA ||
         u_getIntPropertyValue(code, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

SimpleForm::Kind kind_of_kept(UChar32 code) {
  using enum SimpleForm::Kind;
  if (u_getCombiningClass(code) != 0) return sorted_mark;
  if (is_cut_by_dictionary(code)) return unusual;
  const int32_t role = u_getIntPropertyValue(code, UCHAR_WORD_BREAK);
  if (role == U_WB_ALETTER || role == U_WB_HEBREW_LETTER) return plain;
  return role == U_WB_EXTEND || role == U_WB_FORMAT || role == U_WB_ZWJ ? attached : unusual;
}

SimpleForm simple_form_of(char32_t code, const icu::Normalizer2& nfd) {
  using enum SimpleForm::Kind;
  if (characters::is_digit(code)) return {{'0'}, 1, digit};
  if (characters::is_in(characters::kSpace | characters::kBasicPunctuation, code)) return {{' '}, 1, plain};
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString parts =
      nfd.normalize(icu::UnicodeString(static_cast<UChar32>(code)).toLower(icu::Locale::getRoot()), status);
  check_icu(status);
  SimpleForm form{{}, 0, code == U'Σ' ? capital_sigma : plain};
  for (int32_t at = 0; at < parts.length(); at = parts.moveIndex32(at, 1)) {
    const UChar32 part = parts.char32At(at);
    if (u_charType(part) == U_NON_SPACING_MARK) continue;
    form.kind = std::max(form.kind, kind_of_kept(part));
    for (const char byte : to_utf8(static_cast<char32_t>(part))) form.bytes.at(form.size++) = byte;
  }
  return form;
}

}  // namespace

std::unique_ptr<SimpleForms::Page> SimpleForms::make_page(char32_t first) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfd = icu::Normalizer2::getNFDInstance(status);
  check_icu(status);
  auto page = std::make_unique<Page>();
  for (char32_t index = 0; index < kPageSize; ++index) (*page)[index] = simple_form_of(first + index, *nfd);
  return page;
}

}  // namespace corpusmill
