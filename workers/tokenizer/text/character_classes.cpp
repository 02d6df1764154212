#include "tokenizer/text/character_classes.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace corpusmill::characters {
namespace {

template <const char* const& kPattern>
const CodePointSet& built_once() {
  static const CodePointSet kSet = CodePointSet::from_icu(kPattern);
  return kSet;
}

constexpr const char* kWhitespace = "[:White_Space:]";
constexpr const char* kNumbers = "[[:N:]&[:age=17.0:]]";
constexpr const char* kPunctuation = R"([[[:P:]&[:age=8.0:]][\u166D\U000111C9][[\u0021-\u007E]-[0-9A-Za-z]]])";
constexpr const char* kControls = R"([[[[:Cc:][:Cf:][:Co:]\uFFFD]&[:age=8.0:]]-[\t\n\r]])";
constexpr const char* kNonspacingMarks = R"([[[[:Mn:]&[:age=8.0:]]\u1734\U0001171E]-[\u1885\u1886\uA9BD\U000111C9]])";
constexpr const char* kMarks = R"([[[[:M:]&[:age=9.0:]]\u1CF2\u1CF3]-[\U000111C9]])";
constexpr const char* kWord = "[[[:Alphabetic:][:M:][:Nd:][:Pc:][:Join_Control:]]&[:age=16.0:]]";
// The gap before U+2B920 is Hugging Face's own.
constexpr const char* kIdeographs =
    R"([\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\U00020000-\U0002A6DF\U0002A700-\U0002B81F\U0002B920-\U0002CEAF\U0002F800-\U0002FA1F])";

}  // namespace

const CodePointSet& whitespace() { return built_once<kWhitespace>(); }
const CodePointSet& numbers() { return built_once<kNumbers>(); }
const CodePointSet& word() { return built_once<kWord>(); }
const CodePointSet& punctuation() { return built_once<kPunctuation>(); }
const CodePointSet& controls() { return built_once<kControls>(); }
const CodePointSet& nonspacing_marks() { return built_once<kNonspacingMarks>(); }
const CodePointSet& marks() { return built_once<kMarks>(); }
const CodePointSet& ideographs() { return built_once<kIdeographs>(); }

std::optional<int> script_of(char32_t code) {
  static const CodePointSet kWithScript = CodePointSet::from_icu(R"([[:age=9.0:]-[:sc=Zzzz:]-[\u0020]])");
  if (!kWithScript.contains(code)) return std::nullopt;
  if (code == 0x589 || code == 0x61C) return USCRIPT_COMMON;
  if (code == 0x953 || code == 0x954) return USCRIPT_DEVANAGARI;
  const int script = u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_SCRIPT);
  return script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA || code == U'ー' ? USCRIPT_HAN : script;
}

}  // namespace corpusmill::characters
