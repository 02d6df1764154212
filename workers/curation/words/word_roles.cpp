#include "curation/words/word_roles.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/unicode/utf8.h"

namespace corpusmill {

WordRole word_role_of(char32_t code) {
  const auto property = [code](UProperty which) { return u_getIntPropertyValue(static_cast<UChar32>(code), which); };
  const int word_break = property(UCHAR_WORD_BREAK);
  // U+202F is a space that joins words.
  if (is_whitespace(code) && word_break == U_WB_EXTENDNUMLET) return WordRole::for_icu;
  if (is_whitespace(code)) return code < 0x80 ? WordRole::ascii_space : WordRole::other_space;
  if (code >= 0xAC00 && code <= 0xD7A3) return WordRole::hangul;
  const int script = property(UCHAR_SCRIPT);
  if (script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || property(UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT) {
    return WordRole::for_icu;
  }
  switch (word_break) {
    case U_WB_ALETTER:
      return WordRole::letter;
    case U_WB_HEBREW_LETTER:
      return WordRole::hebrew_letter;
    case U_WB_NUMERIC:
      return WordRole::number;
    case U_WB_EXTENDNUMLET:
      return WordRole::connector;
    case U_WB_MIDLETTER:
      return WordRole::between_letters;
    case U_WB_MIDNUM:
      return WordRole::between_numbers;
    case U_WB_MIDNUMLET:
    case U_WB_SINGLE_QUOTE:
      return WordRole::between_either;
    case U_WB_EXTEND:
    case U_WB_FORMAT:
      return WordRole::extend;
    case U_WB_OTHER:
    case U_WB_DOUBLE_QUOTE:
      return WordRole::other;
    default:
      return WordRole::for_icu;
  }
}

}  // namespace corpusmill
