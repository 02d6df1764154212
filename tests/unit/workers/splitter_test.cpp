#include "support.h"
#include "tokenizer/preparation.h"
#include "tokenizer/steps/pre_tokenizer.h"
#include "tokenizer/tuned/proven_cuts.h"

namespace corpusmill {
namespace {

using Pieces = std::vector<std::string>;

constexpr std::string_view kLlama3Pattern =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kLlama4Pattern =
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"(\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kPossessivePattern =
    R"('(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++\z|\s*[\r\n]|\s+(?!\S)|\s)";

Json split_step(std::string_view pattern, const char* behavior = "Isolated", bool invert = false) {
  return {{"type", "Split"}, {"pattern", {{"Regex", pattern}}}, {"behavior", behavior}, {"invert", invert}};
}

template <size_t kSize>
const char* one_of(const char* const (&choices)[kSize], Random& random) {
  return choices[random.below(kSize)];
}

std::string random_pattern(Random& random, int depth = 0) {
  std::string pattern;
  for (uint64_t choices = 1 + random.below(depth == 0 ? 5 : 2); choices-- > 0; pattern += choices > 0 ? "|" : "") {
    for (uint64_t items = 1 + random.below(3); items-- > 0;) {
      // Repeating a group without end would take the regex engine exponential time.
      if (depth == 0 && random.below(8) == 0) {
        pattern += fmt::format("({}", one_of({"", "?:"}, random));
        pattern += random_pattern(random, depth + 1) + ")";
        pattern += one_of({"", "?", "??", "{1,2}"}, random);
        continue;
      }
      pattern += one_of({" ",
                         "\\s",
                         "\\S",
                         "\\p{L}",
                         "\\p{Lu}",
                         "\\P{L}",
                         "\\p{N}",
                         "\\d",
                         "\\w",
                         "\\W",
                         "'",
                         "a",
                         "\\n",
                         ".",
                         "\\.",
                         "[\\r\\n]",
                         "[^\\s\\p{L}\\p{N}]",
                         "[a-z\\u00e9]",
                         "[一-龥]",
                         "(?i:s)",
                         "[\\w&&[^_t]]",
                         "\\x{2003}",
                         "(?i:'ll|[kt])"},
                        random);
      pattern += one_of({"", "", "", "+", "+", "+", "?", "*", "+?", "*?", "??", "{2}", "{1,3}", "{2,}"}, random);
      if (pattern.ends_with("}+") || pattern.ends_with("]*") || pattern.ends_with(" ?")) {
        pattern += one_of({"", "+"}, random);
      }
    }
    pattern +=
        one_of({"", "", "", "", "", "", "(?!\\S)", "(?=\\p{L})", "(?>\\w{1,3})\\w", "(?>\\s*)", "$", "\\z"}, random);
  }
  return pattern;
}

Json random_step(Random& random) {
  const char* behavior = one_of({"Isolated", "Isolated", "Removed"}, random);
  switch (random.below(12)) {
    case 0:
      return {{"type", "Digits"}, {"individual_digits", random.below(2) == 0}};
    case 1:
      return {{"type", "Punctuation"}, {"behavior", random.below(2) == 0 ? behavior : "Contiguous"}};
    case 2:
      return {{"type", one_of({"Whitespace", "WhitespaceSplit", "CharDelimiterSplit"}, random)}, {"delimiter", "a"}};
    case 3:
      return split_step(std::array{kGpt2Pattern, kLlama3Pattern, kLlama4Pattern, kPossessivePattern}[random.below(4)]);
    default:
      return split_step(random_pattern(random), behavior, random.below(2) == 0);
  }
}

Pieces plain_pieces(std::span<const PreTokenizer> steps, std::string_view text) {
  Pieces pieces;
  pre_tokenize(steps, text, true, [&](std::string_view piece, bool) { pieces.emplace_back(piece); });
  return pieces;
}

/// Returns how many cuts were made.
size_t require_plain_pieces(const std::vector<Json>& steps, Random& random, int texts) {
  const CompiledSplitter splitter(steps);
  std::vector<PreTokenizer> plain;
  for (size_t step = 0; step < splitter.steps().size(); ++step) plain.push_back(make_pre_tokenizer(steps[step]));
  const ProvenRules rules = prove_cut_rules(splitter);
  const bool stand_alone = pieces_stand_alone(splitter);
  size_t cuts = 0;
  for (int round = 0; round < texts; ++round) {
    Buffer<char> scratch;
    const Buffer<char> text =
        padded(cut_character_runs(padded(awkward_text(random, round % 2 == 0 ? 60 : 6)).bytes(), scratch));
    CAPTURE(Json(steps).dump(), Json(text.bytes()).dump(-1, ' ', true));
    Pieces pieces;
    const auto split_chunks = [&](std::span<const uint32_t> bounds) {
      cuts += bounds.size() - 2;
      for (size_t chunk = 0; chunk + 1 < bounds.size(); ++chunk) {
        splitter.for_each_piece(text.bytes().substr(bounds[chunk], bounds[chunk + 1] - bounds[chunk]),
                                [&](std::string_view piece) { pieces.emplace_back(piece); });
      }
    };
    simd::with_simd([&]<typename Block>() {
      for_each_chunk_window(text.bytes(), ProvenCuts<Block>(rules), std::ref(split_chunks));
    });
    REQUIRE(pieces == plain_pieces(plain, text.bytes()));
    const auto is_one_piece = [&](const std::string& piece) { return plain_pieces(plain, piece) == Pieces{piece}; };
    if (stand_alone) REQUIRE(std::ranges::all_of(pieces, is_one_piece));
  }
  return cuts;
}

TEST_CASE("compiled splits and their proven cuts give the regex engine's pieces", "[simd][fuzz]") {
  Random random{40};
  int with_cuts = 0;
  for (int round = 0; round < rounds(300); ++round) {
    std::vector<Json> steps(1 + random.below(3));
    for (Json& step : steps) step = random_step(random);
    try {
      with_cuts += require_plain_pieces(steps, random, 20) > 0 ? 1 : 0;
    } catch (const NotCompilable&) {  // NOLINT(bugprone-empty-catch): such a pattern runs on the engine
    }
  }
  CHECK(with_cuts > rounds(300) / 4);
}

TEST_CASE("the usual patterns are cut at every word", "[simd]") {
  Random random{41};
  const Json digits = {{"type", "Digits"}, {"individual_digits", true}};
  const std::vector<std::vector<Json>> families = {
      {split_step(kGpt2Pattern)},
      {digits, split_step(kGpt2Pattern)},
      {split_step(kLlama3Pattern, "Removed", true)},
      {split_step(kLlama4Pattern)},
      {split_step(kPossessivePattern)},
      {split_step("\\p{N}{1,3}"), split_step("[一-龥぀-ゟ゠-ヿ]+"), split_step(kLlama3Pattern)}};
  const Buffer<char> words = padded("One word, два слова.");
  for (const std::vector<Json>& steps : families) {
    require_plain_pieces(steps, random, rounds(300));
    CAPTURE(Json(steps).dump());
    const ProvenRules rules = prove_cut_rules(CompiledSplitter(steps));
    const uint64_t cuts = ProvenCuts<simd::PortableBlock>(rules)(words.data(), words.size());
    CHECK((cuts & simd::within(words.size())) == (1U << 3 | 1U << 8 | 1U << 9 | 1U << 16));
  }
}

TEST_CASE("a pattern whose meaning is in doubt is left to the regex engine") {
  for (const char* pattern : {"(?<=a)b", "\\bx", "^a", "a(?=bc)", "(?>ab|a)b", "(a)\\1", "a*", "\\d{1,3}+", "(?i:ss)",
                              "(?i:é)", "(?i)a", "[[:alpha:]]", "(?:ab)++", "a{,3}", "(?:a*)+b", "[ab]*a[ab]{20}"}) {
    CAPTURE(pattern);
    CHECK_THROWS_AS(CompiledSplitter(std::vector<Json>(1, split_step(pattern))), NotCompilable);
  }
}

TEST_CASE("a damaged pattern is refused or splits as the regex engine does", "[fuzz]") {
  Random random{42};
  int compiled = 0;
  for (int round = 0; round < rounds(400); ++round) {
    std::string pattern(std::array{kLlama3Pattern, kPossessivePattern}[random.below(2)]);
    constexpr std::string_view kSyntax = "()[]{}|\\^$?*+.-,:!=i1x ";
    pattern.replace(random.below(pattern.size()), random.below(3), 1, kSyntax[random.below(kSyntax.size())]);
    try {
      make_pre_tokenizer(split_step(pattern));
      require_plain_pieces(std::vector<Json>(1, split_step(pattern)), random, 10);
      ++compiled;
    } catch (const Error&) {          // NOLINT(bugprone-empty-catch): the engine refuses it
    } catch (const NotCompilable&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  CHECK(compiled > rounds(400) / 4);
}

}  // namespace
}  // namespace corpusmill
