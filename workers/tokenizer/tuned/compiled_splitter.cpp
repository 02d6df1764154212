#include "tokenizer/tuned/compiled_splitter.h"

#include "tokenizer/steps/pre_tokenizer.h"
#include "tokenizer/text/character_classes.h"

namespace corpusmill {
namespace {

struct SplitRule {
  Pattern pattern;
  bool keeps_matches = true;
  bool keeps_gaps = true;
};

size_t member_of(const CodePointSet& set, CharacterTests& tests) {
  tests.depend_on(set);
  return tests.add([&set](char32_t code) { return set.contains(code); });
}

Pattern literal_pattern(std::string_view text, CharacterTests& tests) {
  if (text.empty()) throw NotCompilable("splits at an empty string");
  Pattern sequence;
  for_each_character(text, [&](char32_t code, std::string_view /*bytes*/) {
    tests.depend_on(code);
    sequence.parts.push_back(Pattern::character(tests.add([code](char32_t other) { return other == code; })));
  });
  return sequence;
}

SplitRule split_rule(Pattern pattern, const std::string& behavior, bool invert = false) {
  if (behavior == "Isolated") return {std::move(pattern)};
  if (behavior == "Removed") return {std::move(pattern), invert, !invert};
  if (behavior == "Contiguous" && pattern.kind == Pattern::Kind::character) return {Pattern::run_of(pattern.test)};
  throw NotCompilable(fmt::format("has a split whose behavior is {}", behavior));
}

SplitRule words_and_symbols(CharacterTests& tests) {
  const size_t word = member_of(characters::word(), tests);
  const size_t symbol = tests.add(
      [](char32_t code) { return !characters::word().contains(code) && !characters::whitespace().contains(code); });
  return {{Pattern::Kind::choice, 0, {Pattern::run_of(word), Pattern::run_of(symbol)}}, true, false};
}

SplitRule rule_for(const Json& step, CharacterTests& tests) {
  const std::string type = step.at("type");
  const auto any_of = [&tests](const CodePointSet& set) { return Pattern::character(member_of(set, tests)); };
  if (type == "Whitespace") return words_and_symbols(tests);
  if (type == "WhitespaceSplit") return split_rule(any_of(characters::whitespace()), "Removed");
  if (type == "Punctuation") return split_rule(any_of(characters::punctuation()), step.value("behavior", "Isolated"));
  if (type == "Digits") {
    return split_rule(any_of(characters::numbers()),
                      step.value("individual_digits", false) ? "Isolated" : "Contiguous");
  }
  if (type == "CharDelimiterSplit") {
    return split_rule(literal_pattern(step.at("delimiter").get<std::string>(), tests), "Removed");
  }
  if (type == "Metaspace") throw NotCompilable("may join words across a blank");
  if (type != "Split") throw NotCompilable(fmt::format("has the pre-tokenizer {}", type));
  const Json& pattern = step.at("pattern");
  return split_rule(pattern.contains("String") ? literal_pattern(pattern.at("String").get<std::string>(), tests)
                                               : parse_pattern(pattern.at("Regex").get<std::string>(), tests),
                    step.at("behavior"), step.value("invert", false));
}

}  // namespace

CompiledSplitter::CompiledSplitter(std::span<const Json> pre_tokenizers)
    : rest_(pre_tokenizers.begin(), pre_tokenizers.end()) {
  CharacterTests tests;
  // The cuts between chunks go by this.
  tests.depend_on(characters::whitespace());
  std::vector<SplitRule> rules;
  try {
    for (; !rest_.empty() && rest_.front().at("type") != "ByteLevel"; rest_.erase(rest_.begin())) {
      rules.push_back(rule_for(rest_.front(), tests));
    }
    // After another split, ByteLevel would put a blank before each piece.
    if (!rest_.empty() && rest_.front().at("use_regex").get<bool>() &&
        (rules.empty() || !rest_.front().at("add_prefix_space").get<bool>())) {
      rules.push_back({parse_pattern(kGpt2Pattern, tests)});
      adds_space_ = rest_.front().at("add_prefix_space");
      rest_.front().update({{"use_regex", false}, {"add_prefix_space", false}});
    }
  } catch (const NotCompilable& reason) {
    obstacle_ = reason.what();
  }
  if (rules.empty()) throw NotCompilable(obstacle_.empty() ? "does not split text into words" : obstacle_);
  alphabet_ = std::make_unique<Alphabet>(tests);
  for (const SplitRule& rule : rules) {
    steps_.push_back({{rule.pattern, *alphabet_}, rule.keeps_matches, rule.keeps_gaps});
  }
}

}  // namespace corpusmill
