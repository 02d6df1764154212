#include <sentencepiece_model.pb.h>
#include <sentencepiece_trainer.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "base/unicode/utf8.h"
#include "support.h"
#include "tokenizer/preparation.h"
#include "tokenizer/steps/character_map.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/trie.h"
#include "tokenizer/text/unicode_forms.h"

namespace corpusmill {
namespace {

TEST_CASE("runs are cut to eight characters of any width, at any offset", "[simd][fuzz]") {
  Random random{10};
  Buffer<char> scratch;
  for (int round = 0; round < rounds(5000); ++round) {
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
  // Quadratic time would never finish this.
  std::string marks = "a";
  for (int i = 0; i < 300000; ++i) marks += "\u0301\u0316";
  const std::string_view sorted = NormalForm::named("NFC").apply(padded(marks).bytes(), scratch);
  CHECK((sorted.starts_with("á\u0316\u0316") && sorted.ends_with("\u0301\u0301") && sorted.size() == marks.size() - 1));
  CHECK(NormalForm::named("NFKC").apply_plainly("ﬁ\u32FF") == "fi\u32FF");
}

TEST_CASE("a damaged table of replacements is refused, or gives valid text", "[fuzz]") {
  sentencepiece::NormalizerSpec rules = sentencepiece::SentencePieceTrainer::GetNormalizerSpec("nmt_nfkc");
  const auto load_table = [](const std::string& table) {
    using Base64 =
        boost::archive::iterators::base64_from_binary<boost::archive::iterators::transform_width<const char*, 6, 8>>;
    return CharacterMap(
        {{"precompiled_charsmap", std::string(Base64(table.data()), Base64(table.data() + table.size()))}});
  };
  Buffer<char> scratch;
  REQUIRE(load_table(rules.precompiled_charsmap())("ﬁ²", scratch) == "fi2");
  Random random{33};
  for (int round = 0; round < rounds(40); ++round) {
    std::string table = rules.precompiled_charsmap();
    const size_t trie_end = load<uint32_t>(table.data());
    for (int change = 0; change < 2000; ++change) table[4 + random.below(trie_end)] = static_cast<char>(random.next());
    try {
      const CharacterMap map = load_table(damaged(table, random));
      REQUIRE(is_valid_utf8(map(awkward_text(random, 3000), scratch)));
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::usage);
    }
  }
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
