#include <unicode/brkiter.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <cmath>
#include <set>

#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "curation/shingles/min_hash.h"
#include "curation/words/characters.h"
#include "support.h"

namespace corpusmill {
namespace {

using WordList = std::vector<std::string>;

std::u32string code_points_of(const icu::UnicodeString& text) {
  std::u32string codes;
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    codes += static_cast<char32_t>(text.char32At(at));
  }
  return codes;
}

/// One step after the other, each on the whole text.
std::string plainly_simplified(const std::string& text) {
  const std::u32string lower = code_points_of(icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()));
  icu::UnicodeString spaced;
  for (size_t at = 0; at < lower.size();) {
    if (characters::is_digit(lower[at])) {
      while (characters::is_digit(lower[at])) ++at;
      if (std::u32string_view(U",.\u060C\u066B\u2396\u2397\u2398").find(lower[at]) != std::u32string_view::npos &&
          characters::is_digit(lower[at + 1])) {
        for (++at; characters::is_digit(lower[at]);) ++at;
      }
      spaced.append(u'0');
    } else if (characters::is_space(lower[at]) || characters::is_basic_punctuation(lower[at])) {
      if (!spaced.endsWith(u" ", 1)) spaced.append(u' ');
      ++at;
    } else {
      spaced.append(static_cast<UChar32>(lower[at++]));
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  std::string simple;
  for (const char32_t code : code_points_of(icu::Normalizer2::getNFDInstance(status)->normalize(spaced, status))) {
    if (u_charType(code) != U_NON_SPACING_MARK) simple += to_utf8(code);
  }
  return std::string(trim(simple));
}

/// In UTF-16, as datatrove's oracle has it. ICU cuts short runs of Lao otherwise in UTF-8.
WordList plain_simple_words(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<icu::BreakIterator> boundaries(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  const auto simple = icu::UnicodeString::fromUTF8(plainly_simplified(text));
  WordList words;
  boundaries->setText(simple);
  for (int32_t at = 0, end = 0; (end = boundaries->next()) != icu::BreakIterator::DONE; at = end) {
    std::string piece;
    const std::string_view word = trim(simple.tempSubStringBetween(at, end).toUTF8String(piece));
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

WordList fast_simple_words(const std::string& text, SimpleWords& words) {
  const Buffer<char> bytes = padded(text);
  WordList all;
  for (words.start(bytes.bytes()); words.next();) {
    for (size_t index = 0; index < words.size(); ++index) all.emplace_back(words[index]);
  }
  return all;
}

std::string text_to_simplify(Random& random) {
  static const WordList fragments = split(
      " | "
      "|a|Word|0123456789abcdefXYZ|1|42|.|,|٣|٫|،|⎖|１|Σ|ΟΔΟΣ|'|:|\u00AD|İ|ǅ|한국어|中文字|ひらがな|カタ|ภาษาไทย|မြန်မာ|"
      "हिन्दी|\u093E|\u0301|\u034F|\u1B44|\u302E|\U0001D165|\U0001D16D|\U0001D160|\u200D|😀|🇳🇴|≠|\u037E|‘|·|א|״",
      '|');
  std::string text;
  for (uint64_t count = random.below(40); count > 0; --count) {
    text += random.below(6) == 0 ? awkward_text(random, 3) : fragments[random.below(fragments.size())];
  }
  return text;
}

std::vector<uint64_t> shingles_of(const std::string& text, Shingler& shingler) {
  const Buffer<char> bytes = padded(text);
  std::vector<uint64_t> all;
  for (shingler.start(bytes.bytes()); shingler.next();) std::ranges::copy(shingler.hashes(), std::back_inserter(all));
  return all;
}

std::vector<BucketKey> keys_of(const std::string& text, MinHasher& hasher) {
  Buffer<BucketKey> keys;
  hasher.append_keys(padded(text).bytes(), keys);
  return {keys.begin(), keys.end()};
}

size_t equal_keys(const std::vector<BucketKey>& one, const std::vector<BucketKey>& other) {
  size_t equal = 0;
  for (size_t bucket = 0; bucket < one.size(); ++bucket) equal += one[bucket] == other.at(bucket);
  return equal;
}

/// Another word for each number, and a space.
std::string word_numbered(uint64_t number) {
  std::string word;
  for (; word.empty() || number > 0; number /= 26) word += static_cast<char>('a' + number % 26);
  return word + ' ';
}

std::string words_numbered(uint64_t first, uint64_t count) {
  std::string text;
  for (uint64_t number = first; number < first + count; ++number) text += word_numbered(number);
  return text;
}

TEST_CASE("simplified words lose case, digits, punctuation and diacritics", "[simd]") {
  SimpleWords words;
  CHECK(fast_simple_words("Don't pay 1,000.50 for Café №7 – ΟΔΟΣ!", words) ==
        WordList{"don", "t", "pay", "0", "0", "for", "cafe", "№", "0", "οδος"});
  CHECK(fast_simple_words("", words).empty());
  CHECK(fast_simple_words(" ... \n", words).empty());
}

TEST_CASE("the fast simplified words are the plain ones, wherever the batches end", "[simd]") {
  Random random{5};
  for (const size_t batch_bytes : {size_t{1}, size_t{7}, size_t{64}, SimpleWords::kBatchBytes}) {
    SimpleWords words(batch_bytes);
    for (int round = 0; round < rounds(2500); ++round) {
      const std::string text = text_to_simplify(random);
      CAPTURE(text, batch_bytes);
      REQUIRE(fast_simple_words(text, words) == plain_simple_words(text));
    }
  }
}

TEST_CASE("each character is simplified as the plain way has it, inside a word and outside") {
  SimpleWords words;
  // Only a sample of the characters that come in large uniform blocks.
  for (char32_t code = 0; code < 0x110000; ++code) {
    const auto type = u_charType(code);
    const bool is_uniform = type == U_UNASSIGNED || type == U_PRIVATE_USE_CHAR ||
                            u_hasBinaryProperty(code, UCHAR_IDEOGRAPHIC) || (code >= 0xAC00 && code <= 0xD7A3);
    if (type == U_SURROGATE || (is_uniform && code % 211 != 0)) continue;
    const std::string text = fmt::format("{0}a {0}{0} a{0}b 1{0}2 {0}1", to_utf8(code));
    CAPTURE(static_cast<uint32_t>(code));
    REQUIRE(fast_simple_words(text, words) == plain_simple_words(text));
  }
}

TEST_CASE("a run without spaces is one word up to a megabyte, and is then cut without loss") {
  SimpleWords words;
  CHECK(fast_simple_words(std::string(SimpleWords::kLongestRun, 'A'), words).size() == 1);
  const WordList parts = fast_simple_words(std::string(SimpleWords::kLongestRun * 5 / 2, 'A'), words);
  REQUIRE(parts.size() == 3);
  CHECK(parts[0] + parts[1] + parts[2] == std::string(SimpleWords::kLongestRun * 5 / 2, 'a'));
}

TEST_CASE("two runs of words have the same hash only if they are the same", "[simd]") {
  Random random{6};
  const WordList few = {"a", "b", "ab", "ba", "abcdefgh", "abcdefghi", "abcdefghijklmnop", "abcdefghijklmnopq"};
  for (const size_t length : {1, 2, 5, 12}) {
    Shingler whole(length, 1);
    Shingler piecemeal(length, 1, 5);
    std::map<WordList, uint64_t> hash_of_run;
    std::set<uint64_t> hashes;
    for (int round = 0; round < rounds(300); ++round) {
      WordList words(random.below(40));
      std::string text;
      for (std::string& word : words) text += (word = few[random.below(round % 2 == 0 ? 2 : few.size())]) + ", ";
      const std::vector<uint64_t> found = shingles_of(text, whole);
      REQUIRE(found == shingles_of(text, piecemeal));
      REQUIRE(found.size() == std::max(words.size() + 1, length) - length);
      for (size_t first = 0; first < found.size(); ++first) {
        const WordList run(words.begin() + first, words.begin() + first + length);
        REQUIRE(hash_of_run.emplace(run, found[first]).first->second == found[first]);
        hashes.insert(found[first]);
      }
    }
    CHECK(hashes.size() == hash_of_run.size());
  }
}

TEST_CASE("MinHash keys depend on the set of shingles, the bucket and the seed", "[simd]") {
  MinHasher hasher({}, 1);
  MinHasher reseeded({}, 2);
  CHECK(keys_of("only four words here", hasher).empty());
  const std::vector<BucketKey> keys = keys_of("a b c d e a b c d", hasher);
  CHECK(std::set(keys.begin(), keys.end()).size() == 14);
  CHECK(keys == keys_of("C, d, É; a b c d e a b c d e.", hasher));
  CHECK(equal_keys(keys, keys_of("a b c d e a b c d", reseeded)) == 0);
}

TEST_CASE("pairs are linked as often as MinHash's curve says", "[simd]") {
  constexpr uint64_t kPairs = 1500;
  const MinHashing other{.shingle_words = 3, .buckets = 20, .hashes_per_bucket = 3};
  for (const MinHashing& settings : {MinHashing{}, other}) {
    for (const uint64_t all : {20, 200}) {
      for (const double similarity : {0.3, 0.5, 0.6, 0.7, 0.8, 0.9}) {
        // Two windows on a text of `all` shingles, which overlap in that share of them.
        const auto shift = static_cast<uint64_t>(std::lround((1 - similarity) * all / 2));
        const uint64_t words = all - shift + settings.shingle_words - 1;
        MinHasher hasher(settings, all + shift);
        double linked = 0;
        for (uint64_t first = 0; first < kPairs * 1000; first += 1000) {
          linked += equal_keys(keys_of(words_numbered(first, words), hasher),
                               keys_of(words_numbered(first + shift, words), hasher)) > 0;
        }
        const double chance = 1 - std::pow(1 - std::pow(similarity, settings.hashes_per_bucket), settings.buckets);
        CAPTURE(settings.buckets, all, similarity);
        CHECK(std::abs(linked - kPairs * chance) <= 4 * std::sqrt(kPairs * chance * (1 - chance)) + 1);
      }
    }
  }
}

TEST_CASE("unrelated texts share no key, however short or long") {
  // If a key rested on 32 bits of a shingle, about ten pairs of these would share it.
  MinHasher hasher({.buckets = 1}, 1);
  Buffer<BucketKey> keys;
  for (uint64_t number = 0; number < 300'000; ++number) {
    hasher.append_keys(padded("it is the word " + word_numbered(number)).bytes(), keys);
  }
  for (uint64_t number = 0; number < 4; ++number) {
    hasher.append_keys(padded(words_numbered(number << 20, 500'000)).bytes(), keys);
  }
  std::ranges::sort(keys);
  CHECK(keys.size() == 300'004);
  CHECK(std::ranges::adjacent_find(keys) == keys.end());
}

}  // namespace
}  // namespace corpusmill
