#include "support.h"
#include "support/utf8.h"
#include "tokenizer/byte_level.h"
#include "tokenizer/encoder.h"
#include "tokenizer/hplt_splitter.h"
#include "tokenizer/preparation.h"
#include "tokenizer/training/bpe_trainer.h"

namespace corpusmill {
namespace {

using Ids = std::vector<TokenId>;

Ids encode(Encoder& encoder, std::string_view text) {
  Buffer<TokenId> ids;
  encoder.encode(padded(text).bytes(), ids);
  return {ids.begin(), ids.end()};
}

Tokenizer awkward_tokenizer(const hplt::Variant& variant) {
  Random random{7};
  WordCounts words;
  hplt::Splitter splitter(variant);
  for (int i = 0; i < 2000; ++i) {
    const Buffer<char> text = padded(awkward_text(random, 40));
    splitter.for_each_piece(splitter.normalize(text.bytes()), true, [&](std::string_view piece) { words.add(piece); });
  }
  return Tokenizer(Json::parse(hplt::tokenizer_json(variant, learn_byte_pairs(words, hplt::special_tokens(), 1500, 2).tokens)));
}

std::vector<std::string> learn(const std::vector<std::pair<std::string, uint64_t>>& counts, uint64_t min_frequency) {
  WordCounts words;
  for (const auto& [word, count] : counts) words.add(padded(word).bytes(), count);
  const std::vector<std::string> tokens = learn_byte_pairs(words, {}, 1000, min_frequency).tokens;
  return {tokens.begin() + 256, tokens.end()};
}

TEST_CASE("the tuned encoder gives the plain encoder's ids", "[simd]") {
  Random random{8};
  for (const hplt::Variant variant : {hplt::Variant{false, true}, hplt::Variant{false, false}, hplt::Variant{true, true}}) {
    const Tokenizer tokenizer = awkward_tokenizer(variant);
    for (const SpecialTokens special : {SpecialTokens::as_text, SpecialTokens::as_ids}) {
      const auto tuned = tuned_encoders(tokenizer, special)();
      const auto plain = plain_encoders(tokenizer, special)();
      for (int round = 0; round < 1500; ++round) {
        const std::string text = awkward_text(random, round % 50 == 0 ? 3000 : round % 2 == 0 ? 80 : 5);
        CAPTURE(Json(text).dump(-1, ' ', true));
        REQUIRE(encode(*tuned, text) == encode(*plain, text));
      }
    }
  }
}

TEST_CASE("the word cache stays exact when it overflows") {
  const Tokenizer tokenizer = awkward_tokenizer({});
  const auto tuned = tuned_encoders(tokenizer, SpecialTokens::as_text)();
  const auto plain = plain_encoders(tokenizer, SpecialTokens::as_text)();
  Random random{9};
  const std::string known = awkward_text(random, 3000);
  const Ids expected = encode(*plain, known);
  for (int round = 0; round < 12; ++round) {
    std::string noise(1 << 20, ' ');
    for (char& letter : noise) letter = random.below(14) == 0 ? ' ' : static_cast<char>('a' + random.below(26));
    encode(*tuned, noise);
    REQUIRE(encode(*tuned, known) == expected);
  }
}

TEST_CASE("fault 14: our tokenizer has no unknown words") {
  std::string chinese;
  for (char32_t code = 0x4E00; code < 0x4E00 + 200; ++code) chinese += to_utf8(code);
  const auto unknowns = [&](bool ours) {
    const Tokenizer tokenizer = awkward_tokenizer({.cuts_long_pieces = ours});
    return std::ranges::count(encode(*tuned_encoders(tokenizer, SpecialTokens::as_text)(), chinese), 1);
  };
  CHECK(unknowns(false) == 1);
  CHECK(unknowns(true) == 0);
}

TEST_CASE("runs are cut to eight characters of any width, at any offset", "[simd]") {
  Random random{10};
  Buffer<char> scratch;
  for (int round = 0; round < 5000; ++round) {
    const std::string text = awkward_text(random, 100);
    std::string expected;
    size_t run = 0;
    char32_t previous = 0x110000;
    for (size_t offset = 0; offset < text.size();) {
      const auto [code, size] = decode(&text[offset]);
      run = code == std::exchange(previous, code) ? run + 1 : 1;
      if (run <= 8 || is_whitespace(code)) expected += text.substr(offset, size);
      offset += size;
    }
    REQUIRE(cut_character_runs(padded(text).bytes(), scratch) == expected);
  }
}

TEST_CASE("normalizing only unstable stretches equals normalizing all") {
  Random random{11};
  Buffer<char> scratch;
  for (const char* name : {"NFC", "NFD", "NFKC", "NFKD"}) {
    const NormalForm& form = NormalForm::named(name);
    for (int round = 0; round < 2000; ++round) {
      const std::string text = awkward_text(random, 40);
      REQUIRE(form.apply(padded(text).bytes(), scratch) == form.apply_plainly(text));
    }
  }
  CHECK(NormalForm::named("NFKC").apply_plainly("ﬁ\u32FF") == "fi\u32FF");
}

TEST_CASE("training can be checked by hand") {
  using Tokens = std::vector<std::string>;
  CHECK(learn({{"low", 5}, {"lower", 2}, {"newest", 6}, {"widest", 3}}, 6) == Tokens{"es", "est", "lo", "low", "ew", "new", "newest"});
  // Overlapping pairs count, and are joined from the left.
  CHECK(learn({{"aaa", 3}, {"bc", 5}}, 1) == Tokens{"aa", "bc", "aaa"});
}

TEST_CASE("fault 16: counts do not wrap at 32 bits") {
  CHECK(learn({{"ab", (uint64_t{1} << 32) + 1}, {"cd", 2}, {"ef", uint64_t{1} << 31}}, 2) == std::vector<std::string>{"ab", "ef", "cd"});
}

TEST_CASE("pruning forgets the rarest words first") {
  WordCounts words;
  for (uint64_t count = 1; count <= 100; ++count) words.add(padded(fmt::format("{:0{}}", count, count % 2 == 0 ? 4 : 20)).bytes(), count);
  CHECK(words.prune_to(1 << 20) == 0);
  const uint64_t forgotten = words.prune_to(10000);
  const uint64_t gone = 100 - words.size();
  CHECK((gone > 0 && gone < 100));
  CHECK(forgotten == gone * (gone + 1) / 2);
}

TEST_CASE("the trie finds the longest key") {
  Random random{12};
  const auto word = [&] {
    std::string text(1 + random.below(6), '\0');
    for (char& byte : text) byte = static_cast<char>(random.below(3) == 0 ? random.next() : random.below(3) * 127);
    return text;
  };
  std::map<std::string, TokenId> known;
  std::vector<Trie::Entry> entries;
  for (TokenId id = 0; id < 5000; ++id) {
    if (const std::string key = word(); known.emplace(key, id).second) entries.push_back({key, id});
  }
  const Trie trie(entries);
  for (int round = 0; round < 5000; ++round) {
    std::string text = word();
    const Trie::Match match = trie.longest_prefix(text);
    while (!text.empty() && !known.contains(text)) text.pop_back();
    REQUIRE(match.size == text.size());
    REQUIRE(match.id == (text.empty() ? kNoToken : known[text]));
  }
}

TEST_CASE("the byte alphabet is GPT-2's") {
  CHECK(to_byte_level("▁a \n") == "âĸģaĠĊ");
  CHECK(from_byte_level("âĸģaĠĊ") == "▁a \n");
  CHECK_FALSE(from_byte_level("█"));
}

}  // namespace
}  // namespace corpusmill
