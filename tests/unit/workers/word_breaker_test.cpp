#include "curation/words/word_breaker.h"

#include "base/json.h"
#include "base/unicode/utf8.h"
#include "support.h"

namespace corpusmill {
namespace {

struct BothWordBreakers {
  void check(std::string_view unpadded) {
    const Buffer<char> text = padded(unpadded);
    fast.cut(text.bytes(), found);
    expected.clear();
    plain.append(text.bytes(), 0, expected);
    if (!std::ranges::equal(found, expected)) FAIL("the words differ in " << Json(unpadded).dump(-1, ' ', true));
  }

  WordBreaker fast;
  IcuWords plain;
  Buffer<WordSpan> found;
  Buffer<WordSpan> expected;
};

TEST_CASE("words are ICU's pieces without their spaces", "[simd]") {
  const Buffer<char> text = padded("don't 3.14 a:b e-mail 10:30 ... l’été \u0301 한국어를a");
  Buffer<WordSpan> spans;
  WordBreaker().cut(text.bytes(), spans);
  std::string words;
  for (const WordSpan span : spans) words += fmt::format("{}|", text.bytes().substr(span.start, span.size));
  CHECK(words == "don't|3.14|a:b|e|-|mail|10|:|30|.|.|.|l’été|\u0301|한국어를|a|");
}

TEST_CASE("the fast ways to words agree with ICU on mixtures of every role", "[simd]") {
  const std::u32string_view ascii = U"aaZZ1190__..'',;::\"-@#  \n\r\t\v\x1C\x1F\x7F";
  const std::u32string_view by_table =
      U"éßжЖعก٣٫،אב׳״’‘“·․⁄‿＿，．\u0301\u093F\u00AD\u200C\u200B\u2060\uFE0F\uFEFF"
      U"\u00A0\u0085\u2003\u2028\u3000한글ᄀ𝐀𝟏😀🏽©Ⓜ\u0600";
  const std::u32string_view for_icu = U"\u200D\u202F🇳🇴日本語のカターｶﾞ゛々ไทยัลາວខ្មែမြန်";
  const std::array alphabets = {ascii, ascii, by_table, for_icu};
  BothWordBreakers breakers;
  Random random{15};
  for (int round = 0; round < rounds(30000); ++round) {
    // A few characters at a time, so that the rules with three parts are met often.
    std::u32string chosen;
    const uint64_t kinds = 2 + random.below(3);
    for (uint64_t count = 3 + random.below(8); count > 0; --count) {
      const std::u32string_view alphabet = alphabets[random.below(kinds)];
      chosen += alphabet[random.below(alphabet.size())];
    }
    std::string text;
    for (uint64_t count = random.below(round % 4 == 0 ? 200 : 20); count > 0; --count) {
      text += to_utf8(chosen[random.below(chosen.size())]);
    }
    breakers.check(text);
  }
}

TEST_CASE("every character has the role that ICU gives it") {
  BothWordBreakers breakers;
  for (char32_t code = 0; code < 0xE0200; code += code < 0x20000 || code >= 0xE0000 ? 1 : 101) {
    if (code >= 0xD800 && code < 0xE000) continue;
    breakers.check(fmt::format("a{0}a 1{0}1 {0}{0} -{0}_ a.{0} 1,{0} {0}\"{0}' 가{0}가", to_utf8(code)));
  }
}

}  // namespace
}  // namespace corpusmill
