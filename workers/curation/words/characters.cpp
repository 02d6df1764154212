#include "curation/words/characters.h"

#include <unicode/uchar.h>

#include "base/unicode/utf8.h"
#include "tokenizer/text/code_point_set.h"

namespace corpusmill::characters {
namespace {

// U+FF11 is a digit, and U+2018 is missing. That is how datatrove has it.
constexpr const char* kBasicPunctuationPattern =
    R"([\u0000-\u0008\u000B-\u001F\u0021-\u002F\u003A-\u0040\u005B-\u0060\u007B-\u009F\u00AB\u00B4\u00BB\u2013\u2014)"
    R"(\u2019\u201C-\u201E\u2026\u2236\u2501\u25BA\u3001\u3002\u3008-\u300D\u3010\u3011\uFF01\uFF05\uFF08\uFF09\uFF0C)"
    R"(\uFF0E\uFF11\uFF1A\uFF1B\uFF1F\uFF5E])";
constexpr const char* kTerminalMarkPattern =
    R"([[[[:Sentence_Terminal:]&[:age=17.0:]]\u17D6\u17D9\u17DA]-[\u1B4E\u1B4F\u1B7F\u2024\u2CF9-\u2CFB\uFE12\uFE15)"
    R"(\uFE16\U000113D4\U000113D5\U00016D6E\U00016D6F]])";

}  // namespace

const ClassTable& ClassTable::get() {
  static const ClassTable kTable;
  return kTable;
}

ClassTable::ClassTable() {
  for (char32_t code = 0; code < basic_plane_.size(); ++code) basic_plane_[code] = ask_icu(code);
}

Classes ClassTable::ask_icu(char32_t code) {
  static const CodePointSet kBasic = CodePointSet::from_icu(kBasicPunctuationPattern);
  static const CodePointSet kTerminal = CodePointSet::from_icu(kTerminalMarkPattern);
  const uint32_t category = U_GET_GC_MASK(static_cast<UChar32>(code));
  if ((category & U_GC_L_MASK) != 0) return kLetter;
  return static_cast<Classes>((is_whitespace(code) ? kSpace : 0) | ((category & U_GC_ND_MASK) != 0 ? kDigit : 0) |
                              (kBasic.contains(code) ? kBasicPunctuation : 0) |
                              (kTerminal.contains(code) ? kTerminalMark : 0));
}

}  // namespace corpusmill::characters
