#include <map>

#include "base/base64.h"
#include "base/unicode/utf8.h"
#include "support.h"
#include "tokenizer/import.h"
#include "tokenizer/sources/framing_tokens.h"
#include "tokenizer/sources/ranked_tokens.h"
#include "tokenizer/sources/tiktoken_pattern.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/regex.h"

namespace corpusmill {
namespace {

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    uint32_t bits = 0;
    for (size_t i = 0; i < 3; ++i) bits = bits << 8 | (at + i < bytes.size() ? uint8_t(bytes[at + i]) : 0);
    for (size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string random_word(Random& random, size_t shortest, size_t longest) {
  std::string word;
  for (size_t left = shortest + random.below(longest - shortest + 1); left > 0; --left) word += "aab"[random.below(3)];
  return word;
}

/// The bytes, and then words in no order that any training would give.
std::vector<std::string> random_ranks(Random& random) {
  std::vector<std::string> tokens;
  for (int byte = 0; byte < 256; ++byte) tokens.emplace_back(1, char(byte));
  for (int left = 30; left > 0; --left) {
    if (std::string word = random_word(random, 2, 5); std::ranges::count(tokens, word) == 0) tokens.push_back(word);
  }
  return tokens;
}

std::string tiktoken_text(const std::vector<std::string>& tokens) {
  std::string text;
  for (size_t rank = 0; rank < tokens.size(); ++rank) text += fmt::format("{} {}\n", in_base64(tokens[rank]), rank);
  return text;
}

std::string tekken_text(const std::vector<std::string>& tokens) {
  Json tekken = {
      {"config",
       {{"pattern", R"(\p{L}+|\s+|.)"}, {"default_vocab_size", tokens.size() + 2}, {"default_num_special_tokens", 4}}},
      {"special_tokens", {{{"rank", 0}, {"token_str", "<unk>"}}, {{"rank", 1}, {"token_str", "</s>"}}}}};
  for (const std::string& token : tokens) {
    tekken["vocab"].push_back({{"rank", tekken["vocab"].size()}, {"token_bytes", in_base64(token)}});
  }
  return tekken.dump();
}

/// tiktoken's rule, as slowly and plainly as can be.
std::vector<TokenId> ids_by_rank(const std::vector<std::string>& tokens, const std::string& piece) {
  const auto rank = [&](const std::string& text) { return size_t(std::ranges::find(tokens, text) - tokens.begin()); };
  if (rank(piece) < tokens.size()) return {TokenId(rank(piece))};
  std::vector<std::string> parts;
  for (const char byte : piece) parts.emplace_back(1, byte);
  while (parts.size() > 1) {
    size_t best = 0;
    for (size_t left = 1; left + 1 < parts.size(); ++left) {
      if (rank(parts[left] + parts[left + 1]) < rank(parts[best] + parts[best + 1])) best = left;
    }
    if (rank(parts[best] + parts[best + 1]) == tokens.size()) break;
    parts[best] += parts[best + 1];
    parts.erase(parts.begin() + best + 1);
  }
  std::vector<TokenId> ids;
  for (const std::string& part : parts) ids.push_back(rank(part));
  return ids;
}

/// The scheduler trusts a conversion without parsing it, so whatever converts must parse, and to the same names.
bool imports_soundly(const fs::path& path) {
  std::optional<ImportedTokenizer> imported;
  std::unique_ptr<Tokenizer> parsed;
  try {
    imported = import_tokenizer(path, {.pattern = "llama3"});
    if (!imported->names) parsed = imported->parse();
  } catch (const Error& error) {
    REQUIRE(error.cause() == Cause::usage);
    return false;
  }
  if (!parsed) {
    parsed = imported->parse();
    REQUIRE(imported->names->vocabulary.digest() == parsed->vocabulary().digest());
    REQUIRE(imported->names->special_flags() == parsed->special_flags());
  }
  const FramingFinder framing(*imported, *parsed, parsed->vocabulary());
  for (const FramingToken& token : {framing.start_token(), framing.end_token()}) {
    REQUIRE((token.id == kNoToken || parsed->find(token.token) == token.id));
  }
  return true;
}

TEST_CASE("converted ranks merge as tiktoken does, whatever their order", "[fuzz]") {
  Random random{71};
  for (int round = 0; round < rounds(40); ++round) {
    const std::vector<std::string> tokens = random_ranks(random);
    const std::string text = tiktoken_text(tokens);
    const auto tokenizer = Tokenizer::parse(convert_tiktoken(text, "/absent/ranks", {"llama3"}).definition, "ranks");
    for (const auto& factory :
         {tokenizer->encoders(SpecialTokens::as_text), tokenizer->plain_encoders(SpecialTokens::as_text)}) {
      const auto encoder = factory();
      for (int left = 60; left > 0; --left) {
        const std::string piece = random_word(random, 1, left < 4 ? 90 : 14);
        CAPTURE(round, piece);
        Buffer<TokenId> ids;
        encoder->encode(padded(piece).bytes(), ids);
        REQUIRE(std::vector(ids.begin(), ids.end()) == ids_by_rank(tokens, piece));
      }
    }
  }
}

TEST_CASE("a damaged source of a tokenizer is refused, or converts to one that loads", "[fuzz]") {
  Random random{72};
  const std::vector<std::string> tokens = random_ranks(random);
  Json vocab;
  for (size_t byte = 0; byte < 256; ++byte) vocab[byte_level_token(byte)] = byte;
  vocab.update({{"ab", 256}, {"abb", 257}});
  const std::map<std::string, std::string> configs = {
      {"tokenizer_config.json",
       R"({"tokenizer_class":"Qwen2Tokenizer","bos_token":{"content":"<b>","lstrip":true},"unk_token":null})"},
      {"generation_config.json", R"({"bos_token_id":2,"eos_token_id":[258,3]})"},
      {"config.json", R"({"text_config":{"eos_token_id":258}})"}};
  for (std::map<std::string, std::string> files :
       {std::map<std::string, std::string>{{"tokenizer.model", tiktoken_text(tokens)}},
        {{"tekken.json", tekken_text(tokens)}},
        {{"vocab.json", vocab.dump()}, {"merges.txt", "#version: 0.2\na b\nab b\n"}}}) {
    files.insert(configs.begin(), configs.end());
    const Scratch folder;
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
    REQUIRE(imports_soundly(folder.path()));
    int refused = 0;
    for (int round = 0; round < rounds(200); ++round) {
      const auto& [name, bytes] = *std::next(files.begin(), random.below(files.size()));
      CAPTURE(round, name);
      folder.write(name, round % 8 == 0 ? bytes.substr(0, random.below(bytes.size())) : damaged(bytes, random));
      refused += imports_soundly(folder.path()) ? 0 : 1;
      folder.write(name, bytes);
    }
    CHECK(refused > 10);
  }
}

TEST_CASE("any bytes survive base64, and other text is no token", "[fuzz]") {
  Random random{73};
  for (int round = 0; round < rounds(500); ++round) {
    std::string bytes;
    for (size_t left = 1 + random.below(12); left > 0; --left) bytes += char(random.below(256));
    REQUIRE(from_base64(in_base64(bytes)) == bytes);
  }
  for (const char* text : {"", "====", "QQ", "Q===", "QQ=Q", "QQ-_", "QQ==QQ=="}) CHECK_FALSE(from_base64(text));
}

TEST_CASE("tiktoken's patterns are respelled for Oniguruma") {
  CHECK(pattern_for_oniguruma(R"(\p{N}{1,3}+|\s++$|^[$^]|(ab){2}+|a{2}?)") ==
        R"((?>\p{N}{1,3})|\s++\z|\A[$^]|(?>(ab){2})|a{2})");
  CHECK(pattern_for_oniguruma(R"(\pL\xE9\u{1F600}[]a])") == R"(\p{L}\x{E9}\x{1F600}[\]a])");
  for (const char* risky :
       {R"(\bx)", "[[:alpha:]]", "(?s).", "(?i)a", "(?i:ss)", "[a--b]", "a{,2}", "(a", "a)", "[a"}) {
    CHECK_THROWS_WITH(pattern_for_oniguruma(risky), ContainsSubstring("cannot be converted"));
  }
}

TEST_CASE("any pattern is respelled or a usage error", "[fuzz]") {
  Random random{74};
  constexpr std::array kParts = {"\\", "p", "{", "}", "(", ")", "[", "]", "?", "+", "1", ",",   "$",
                                 "^",  "x", "é", "w", "i", ":", "|", "L", "-", "u", "*", "\xFF"};
  int respelled = 0;
  for (int round = 0; round < rounds(5000); ++round) {
    std::string pattern;
    for (size_t left = 1 + random.below(8); left > 0; --left) pattern += kParts[random.below(kParts.size())];
    CAPTURE(pattern);
    try {
      const std::string result = pattern_for_oniguruma(pattern);
      REQUIRE(is_valid_utf8(result));
      const Regex compiled(result);
      ++respelled;
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::usage);
    }
  }
  CHECK(respelled > 100);
}

}  // namespace
}  // namespace corpusmill
