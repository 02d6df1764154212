#include "tokenizer/tokenizer.h"

#include <sentencepiece_trainer.h>

#include "base/pipeline.h"
#include "base/unicode/utf8.h"
#include "support.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/training/definitions.h"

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
    std::vector<std::string> texts(3);
    Pipeline().run(3, [&](unsigned thread) {
      results[thread] = encode(*make_encoder(), text);
      texts[thread] = tokenizer->decode(results[thread], /*show_special=*/true);
    });
    REQUIRE(std::ranges::count(texts, texts.front()) == 3);
    REQUIRE(std::ranges::count(results, encode(*tokenizer->plain_encoders(SpecialTokens::as_text)(), text)) == 3);
  }
}

void require_same_names(const TokenList& list, const Tokenizer& tokenizer) {
  REQUIRE((list.tokens() == tokenizer.vocabulary().tokens()));
  REQUIRE((list.special_flags() == tokenizer.special_flags()));
  REQUIRE(
      std::ranges::all_of(list.tokens(), [&](const auto& token) { return list.find(token) == tokenizer.find(token); }));
}

TEST_CASE("the trainer's list of tokens is the tokenizer's") {
  for (const std::string& file : families()) {
    require_same_names(TokenList(file, "test"), *Tokenizer::parse(file, "test"));
  }
}

TEST_CASE("a damaged tokenizer file never crashes the trainer's list of tokens", "[fuzz]") {
  Random random{19};
  int refused = 0;
  for (int round = 0; round < rounds(200); ++round) {
    const std::string& whole = families()[families().size() - 1 - random.below(4)];
    try {
      const TokenList list(
          damaged(whole.substr(0, round % 2 == 0 ? whole.size() : 1 + random.below(whole.size())), random), "test");
      REQUIRE(list.tokens().size() == list.special_flags().size());
    } catch (const DamagedFile&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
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
      if (Tokenizer::is_json(file)) require_same_names(TokenList(file, "test"), *tokenizer);
      const std::string text = awkward_text(random, 200);
      const Ids ids = encode(*tokenizer->encoders(SpecialTokens::as_ids)(), text);
      CAPTURE(at, file.substr(at - std::min<size_t>(at, 40), 80));
      REQUIRE(ids == encode(*tokenizer->plain_encoders(SpecialTokens::as_ids)(), text));
      REQUIRE(std::ranges::all_of(ids, [&](TokenId id) { return id < tokenizer->vocabulary().size(); }));
      const std::string decoded = tokenizer->decode(ids, /*show_special=*/true);
      REQUIRE(is_valid_utf8(decoded));
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

TEST_CASE("any ids decode to valid text", "[fuzz]") {
  Random random{32};
  for (const std::string& file : families()) {
    const auto tokenizer = Tokenizer::parse(file, "test");
    const auto size = static_cast<TokenId>(tokenizer->vocabulary().size());
    for (int round = 0; round < rounds(100); ++round) {
      Ids ids(random.below(40));
      for (TokenId& id : ids) id = static_cast<TokenId>(random.below(size));
      REQUIRE(is_valid_utf8(tokenizer->decode(ids, /*show_special=*/round % 2 == 0)));
    }
    REQUIRE_THROWS_AS(tokenizer->decode(Ids{size}, /*show_special=*/true), Error);
  }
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

TEST_CASE("our tokenizer has no unknown words") {
  std::string chinese;
  for (char32_t code = 0x4E00; code < 0x4E00 + 200; ++code) chinese += to_utf8(code);
  const auto unknowns = [&](bool ours) {
    const auto tokenizer = Tokenizer::parse(hplt_file({.cuts_long_pieces = ours}), "test");
    return std::ranges::count(encode(*tokenizer->encoders(SpecialTokens::as_text)(), chinese), 1);
  };
  CHECK(unknowns(false) == 1);
  CHECK(unknowns(true) == 0);
}

}  // namespace
}  // namespace corpusmill
