#include "tokenizer/text/alphabet.h"

#include "base/unicode/utf8.h"
#include "tokenizer/text/regex.h"

namespace corpusmill {

size_t CharacterTests::add_pattern(const std::string& pattern) {
  const auto [known, is_new] = patterns_.emplace(pattern, tests_.size());
  if (!is_new) return known->second;
  return add([regex = Regex(pattern)](char32_t code) {
    bool matches = false;
    regex.for_each_match(to_utf8(code), [&matches](size_t, size_t) { matches = true; });
    return matches;
  });
}

size_t CharacterTests::add(Test test) {
  tests_.push_back(std::move(test));
  return tests_.size() - 1;
}

void CharacterTests::depend_on_class(const std::string& name) {
  if (std::ranges::count(classes_, name) > 0) return;
  classes_.push_back(name);
  depend_on(CodePointSet::from_regex_class(name.c_str()));
}

Alphabet::Alphabet(const CharacterTests& tests) : symbols_(0x110000), passing_(tests.tests_.size()) {
  // Oniguruma has a table of its own for the first 256, so each of those is asked about.
  std::vector<char32_t> bounds = {0xD800, 0xE000, 0x110000};
  for (char32_t code = 0; code <= 256; ++code) bounds.push_back(code);
  for (const char32_t code : tests.codes_) bounds.insert(bounds.end(), {code, code + 1});
  std::ranges::sort(bounds);
  std::vector<char32_t> edges = bounds;
  for (const CodePointSet& set : tests.sets_) std::ranges::copy(set.edges(), std::back_inserter(edges));
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());

  std::map<std::pair<ptrdiff_t, std::string>, Symbol> groups;
  std::map<std::string, Symbol> by_answers;
  const auto symbol_for = [&](char32_t example) {
    std::string answers;
    for (const CharacterTests::Test& test : tests.tests_) answers += test(example) ? '1' : '0';
    if (by_answers.size() == UINT8_MAX) throw NotCompilable("tells too many kinds of character apart");
    const Symbol symbol = by_answers.emplace(answers, by_answers.size()).first->second;
    for (size_t test = 0; test < answers.size(); ++test) passing_[test][symbol] = answers[test] == '1';
    examples_.push_back(example);
    return symbol;
  };
  for (size_t edge = 0; edges[edge] < symbols_.size(); ++edge) {
    const char32_t first = edges[edge];
    if (first >= 0xD800 && first < 0xE000) continue;
    std::string sets;
    for (const CodePointSet& set : tests.sets_) sets += set.contains(first) ? '1' : '0';
    const auto [group, is_new] = groups.insert({{std::ranges::upper_bound(bounds, first) - bounds.begin(), sets}, 0});
    if (is_new) group->second = symbol_for(first);
    std::fill_n(&symbols_[first], edges[edge + 1] - first, group->second);
  }
  end_ = static_cast<Symbol>(by_answers.size());
}

Symbols Alphabet::symbols_where(const CharacterTests::Test& chosen) const {
  Symbols found;
  for (const char32_t code : examples_) {
    if (chosen(code)) found.set(symbol_of(code));
  }
  return found;
}

}  // namespace corpusmill
