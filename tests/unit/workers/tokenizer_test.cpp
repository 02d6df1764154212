#include "tokenizer/tokenizer.h"

#include <sentencepiece_trainer.h>

#include "support.h"
#include "support/utf8.h"
#include "task/pipeline.h"
#include "tokenizer/models/merge_table.h"
#include "tokenizer/preparation.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/unicode_forms.h"
#include "tokenizer/training/definitions.h"
#include "tokenizer/training/segmenter.h"

namespace corpusmill {
namespace {

using Ids = std::vector<TokenId>;

Ids encode(Encoder& encoder, std::string_view text) {
  Buffer<TokenId> ids;
  encoder.encode(padded(text).bytes(), ids);
  return {ids.begin(), ids.end()};
}

/// Learned from unsplit text, so that a wrong boundary would show in the ids.
LearnedVocabulary awkward_vocabulary(std::vector<std::string> special_tokens, std::string_view space) {
  Random random{7};
  WordCounts words;
  for (int i = 0; i < 4000; ++i) {
    std::string text;
    for (const char byte : awkward_text(random, 12)) byte == ' ' ? text += space : text += byte;
    if (!text.empty()) words.add(padded(text).bytes());
  }
  return learn_byte_pairs(words, std::move(special_tokens), 1500, 2);
}

std::vector<std::string> learn(const std::vector<std::pair<std::string, uint64_t>>& counts, uint64_t min_frequency) {
  WordCounts words;
  for (const auto& [word, count] : counts) words.add(padded(word).bytes(), count);
  const std::vector<std::string> tokens = learn_byte_pairs(words, {}, 1000, min_frequency).tokens;
  return {tokens.begin() + 256, tokens.end()};
}

std::string hplt_file(const hplt::Variant& variant) {
  return word_piece_definition(variant, awkward_vocabulary(hplt::special_tokens(), "▁"));
}

std::string sentence_piece_file(const std::string& options) {
  Random random{16};
  std::vector<std::string> lines(2000);
  for (std::string& line : lines) line = awkward_text(random, 30);
  std::string model;
  REQUIRE(sentencepiece::SentencePieceTrainer::Train("--model_type=bpe --vocab_size=4000 --hard_vocab_limit=false "
                                                     "--character_coverage=0.98 --byte_fallback --minloglevel=2 " +
                                                         options,
                                                     lines, &model)
              .ok());
  return model;
}

/// One file for each fast path, and for the way that any other takes.
const std::vector<std::string>& families() {
  static const std::vector<std::string> kFiles = [] {
    const Json gpt2 = Json::parse(byte_level_definition(false, awkward_vocabulary(byte_level_special_tokens(), " ")));
    const auto changed = [&gpt2](const Json& changes) {
      Json definition = gpt2;
      definition.update(changes);
      return definition.dump();
    };
    const auto split_by = [&](const std::string& pattern) {
      return changed(
          {{"pre_tokenizer",
            {{"type", "Sequence"},
             {"pretokenizers",
              {{{"type", "Split"}, {"pattern", {{"Regex", pattern}}}, {"behavior", "Isolated"}, {"invert", false}},
               {{"type", "ByteLevel"}, {"add_prefix_space", false}, {"use_regex", false}}}}}}});
    };
    const std::string words = R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N})";
    const std::string rest = R"(| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
    Json pieces = {{"[UNK]", 0}};
    Json scored = Json::array({Json::array({"<unk>", 0})});
    for (const std::string& token : awkward_vocabulary({}, "▁").tokens) {
      const std::string text = from_byte_level(token).value_or("");
      if (!is_valid_utf8(text)) continue;
      for (const char* prefix : {"", "##"}) pieces.emplace(prefix + text, pieces.size());
      scored.push_back(Json::array({text, -1.0 - static_cast<double>(scored.size() % 7)}));
    }
    const Json unigram = {{"type", "Unigram"}, {"unk_id", 0}, {"vocab", scored}};
    const Json metaspace = {{"type", "Metaspace"}, {"replacement", "▁"}, {"prepend_scheme", "first"}};
    return std::vector<std::string>{
        hplt_file({false, true}),
        hplt_file({false, false}),
        hplt_file({true, true}),
        gpt2.dump(),
        changed({{"pre_tokenizer", {{"type", "ByteLevel"}, {"add_prefix_space", true}}}}),
        split_by(words + "{1,3}" + rest),
        split_by(words + rest),
        split_by(R"(\w+)"),
        changed({{"normalizer", {{"type", "BertNormalizer"}}},
                 {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
                 {"model",
                  {{"unk_token", "[UNK]"},
                   {"continuing_subword_prefix", "##"},
                   {"max_input_chars_per_word", 100},
                   {"vocab", pieces}}}}),
        changed({{"pre_tokenizer", metaspace}, {"model", unigram}}),
        changed(
            {{"pre_tokenizer", {{"type", "Sequence"}, {"pretokenizers", {{{"type", "WhitespaceSplit"}}, metaspace}}}},
             {"model", unigram}}),
        sentence_piece_file("--normalization_rule_name=identity --remove_extra_whitespaces=false --split_digits "
                            "--allow_whitespace_only_pieces"),
        sentence_piece_file("--split_by_unicode_script=false")};
  }();
  return kFiles;
}

TEST_CASE("the tuned encoders give the plain encoders' ids", "[simd][fuzz]") {
  Random random{8};
  for (const std::string& file : families()) {
    const auto tokenizer = Tokenizer::parse(file, "test");
    for (const SpecialTokens special : {SpecialTokens::as_text, SpecialTokens::as_ids}) {
      const auto tuned = tokenizer->encoders(special)();
      const auto plain = tokenizer->plain_encoders(special)();
      for (int round = 0; round < rounds(1000); ++round) {
        const std::string text = awkward_text(random, round % 100 == 0 ? 3000 : round % 2 == 0 ? 80 : 5);
        CAPTURE(&file - families().data(), Json(text).dump(-1, ' ', true));
        REQUIRE(encode(*tuned, text) == encode(*plain, text));
      }
    }
  }
}

TEST_CASE("threads share a tokenizer", "[threads]") {
  Random random{17};
  const std::string text = awkward_text(random, 3000);
  for (const std::string& file : families()) {
    const auto tokenizer = Tokenizer::parse(file, "test");
    const EncoderFactory make_encoder = tokenizer->encoders(SpecialTokens::as_text);
    std::vector<Ids> results(3);
    Pipeline().run(3, [&](unsigned thread) { results[thread] = encode(*make_encoder(), text); });
    REQUIRE(std::ranges::count(results, encode(*tokenizer->plain_encoders(SpecialTokens::as_text)(), text)) == 3);
  }
}

TEST_CASE("a damaged tokenizer file is refused or works, and never crashes", "[fuzz]") {
  Random random{18};
  int refused = 0;
  for (int round = 0; round < rounds(300); ++round) {
    std::string file = families()[random.below(families().size())];
    // Most of a file is its vocabulary; the steps are at its ends.
    const size_t near_an_end = random.below(1200);
    const size_t at =
        std::array{random.below(file.size()), near_an_end, file.size() - 1 - near_an_end}[random.below(3)];
    file[at] = "0159ae\"-_ "[random.below(10)];
    try {
      const auto tokenizer = Tokenizer::parse(file, "test");
      const std::string text = awkward_text(random, 200);
      const Ids ids = encode(*tokenizer->encoders(SpecialTokens::as_ids)(), text);
      CAPTURE(at, file.substr(at - std::min<size_t>(at, 40), 80));
      REQUIRE(ids == encode(*tokenizer->plain_encoders(SpecialTokens::as_ids)(), text));
      REQUIRE(std::ranges::all_of(ids, [&](TokenId id) { return id < tokenizer->vocabulary().size(); }));
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("merging in an array or in windows equals merging with one heap, for any ranks", "[fuzz]") {
  Random random{19};
  for (int round = 0; round < rounds(200); ++round) {
    std::vector<MergeTable::Merge> merges;
    for (TokenId id = 3; id < 60; ++id) {
      merges.push_back({static_cast<TokenId>(random.below(1 + random.below(id))),
                        static_cast<TokenId>(random.below(1 + random.below(id))),
                        round % 2 == 0 ? id : static_cast<uint32_t>(random.below(20)), id});
    }
    const MergeTable table(merges);
    for (const size_t size : {random.below(49), random.below(200), random.below(9000)}) {
      Buffer<TokenId> fast;
      for (size_t i = 0; i <= size; ++i) fast.push_back(static_cast<TokenId>(round % 5 == 0 ? 0 : random.below(3)));
      Buffer<TokenId> plain;
      plain.append(fast);
      table.apply(fast, 1);
      table.apply_plainly(plain, 1);
      REQUIRE(std::ranges::equal(fast, plain));
    }
  }
}

TEST_CASE("a merge at the far end of a piece can change every token before it") {
  std::vector<MergeTable::Merge> merges;
  Buffer<TokenId> symbols;
  for (TokenId id = 0; id < 5001; ++id) {
    symbols.push_back(id);
    if (id > 0) merges.push_back({id - 1, id, 6000 - id, 10000 + id});
  }
  MergeTable(merges).apply(symbols, 0);
  REQUIRE(symbols.size() == 2501);
  CHECK((symbols[0] == 0 && symbols[1] == 10002));
}

TEST_CASE("the word cache stays exact when it overflows") {
  const auto tokenizer = Tokenizer::parse(families().front(), "test");
  const auto tuned = tokenizer->encoders(SpecialTokens::as_text)();
  Random random{9};
  const std::string known = awkward_text(random, 3000);
  const Ids expected = encode(*tokenizer->plain_encoders(SpecialTokens::as_text)(), known);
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
    const auto tokenizer = Tokenizer::parse(hplt_file({.cuts_long_pieces = ours}), "test");
    return std::ranges::count(encode(*tokenizer->encoders(SpecialTokens::as_text)(), chinese), 1);
  };
  CHECK(unknowns(false) == 1);
  CHECK(unknowns(true) == 0);
}

TEST_CASE("segmenting cuts only between words without spaces") {
  const auto parts = [segmenter = std::make_shared<Segmenter>()](std::string_view text) {
    std::string joined;
    segmenter->for_each_part(text, [&](std::string_view part) { joined.append(part) += '|'; });
    return joined;
  };
  CHECK(parts("▁今日は天気") == "▁今日|は|天気|");
  CHECK(parts(" ภาษาไทย") == " ภาษา|ไทย|");
  CHECK(parts("it's blåbær, 한국어를") == "it's blåbær, 한국어를|");
}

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

TEST_CASE("training can be checked by hand") {
  using Tokens = std::vector<std::string>;
  CHECK(learn({{"low", 5}, {"lower", 2}, {"newest", 6}, {"widest", 3}}, 6) ==
        Tokens{"es", "est", "lo", "low", "ew", "new", "newest"});
  // Overlapping pairs count, and are joined from the left.
  CHECK(learn({{"aaa", 3}, {"bc", 5}}, 1) == Tokens{"aa", "bc", "aaa"});
}

TEST_CASE("fault 16: counts do not wrap at 32 bits") {
  CHECK(learn({{"ab", (uint64_t{1} << 32) + 1}, {"cd", 2}, {"ef", uint64_t{1} << 31}}, 2) ==
        std::vector<std::string>{"ab", "ef", "cd"});
}

TEST_CASE("pruning forgets the rarest words first") {
  WordCounts words;
  for (uint64_t count = 1; count <= 100; ++count) {
    words.add(padded(fmt::format("{:0{}}", count, count % 2 == 0 ? 4 : 20)).bytes(), count);
  }
  CHECK(words.prune_to(1 << 20) == 0);
  const uint64_t forgotten = words.prune_to(10000);
  const uint64_t gone = 100 - words.size();
  CHECK((gone > 0 && gone < 100));
  CHECK(forgotten == gone * (gone + 1) / 2);
}

TEST_CASE("pruning keeps as many words of one count as fit") {
  WordCounts words;
  for (int word = 10000; word < 20000; ++word) words.add(padded(std::to_string(word)).bytes());
  words.prune_to(1 << 20);
  CHECK((words.size() > 3000 && words.size() < 4000));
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
