#include "tokenizer/tuned/proven_cuts.h"

namespace corpusmill {
namespace {

CharacterClass class_of(char32_t code) {
  if (characters::whitespace().contains(code)) {
    return code == ' ' ? kBlank : code == '\n' ? kLineFeed : code < 0x80 ? kOtherAsciiSpace : kWideSpace;
  }
  if (code >= 0x80) return kWideVisible;
  if ((code | 0x20) >= 'a' && (code | 0x20) <= 'z') return kAsciiLetter;
  return code >= '0' && code <= '9' ? kAsciiDigit : code == '\'' ? kApostrophe : kAsciiSymbol;
}

std::vector<Symbol> symbols_in(int classes, const Alphabet& alphabet) {
  const Symbols chosen = alphabet.symbols_where([classes](char32_t code) { return (class_of(code) & classes) != 0; });
  std::vector<Symbol> symbols;
  for (Symbol symbol = 0; symbol < alphabet.end(); ++symbol) {
    if (chosen[symbol]) symbols.push_back(symbol);
  }
  return symbols;
}

/// Whether a match is found wherever a search starts at this symbol, which is then never in a gap.
bool always_matches(const Automaton& automaton, Symbol symbol, Symbol end) {
  std::vector<Automaton::State> unmatched = {automaton.move(automaton.start(), symbol).next};
  for (size_t index = 0; index < unmatched.size(); ++index) {
    if (automaton.move(unmatched[index], end).ends_match == 0) return false;
    for (Symbol next = 0; next < end; ++next) {
      const Automaton::Move move = automaton.move(unmatched[index], next);
      const Automaton::State state = move.next;
      if (move.ends_match == 0 && std::ranges::count(unmatched, state) == 0) unmatched.push_back(state);
    }
  }
  return true;
}

/// Whether each search that has taken `first` ends on seeing `second`, or the symbol after it, with the result that
/// it would have had at the end of the text.
bool ends_alike(const Automaton& automaton, Automaton::State before, Symbol first, Symbol second,
                const std::vector<Symbol>& following, Symbol end) {
  const Automaton::State state = automaton.move(before, first).next;
  const Automaton::Move onto_second = automaton.move(state, second);
  return onto_second.ends_match == automaton.move(state, end).ends_match &&
         std::ranges::all_of(following, [&](Symbol next) {
           const Automaton::Move last = automaton.move(onto_second.next, next);
           return last.ends_match == 0 && last.next == Automaton::kDead;
         });
}

/// Each step must find the same matches with and without the cut, until one of them is sure to part the two symbols.
bool is_safe_cut(const CompiledSplitter& splitter, Symbol first, Symbol second, std::vector<Symbol> following,
                 bool starts_text) {
  const Symbol end = splitter.alphabet().end();
  for (const auto& [automaton, keeps_matches, keeps_gaps] : splitter.steps()) {
    for (const Automaton::State before : starts_text ? std::vector{automaton.start()} : automaton.states()) {
      if (!ends_alike(automaton, before, first, second, following, end)) return false;
    }
    if (!keeps_gaps || always_matches(automaton, first, end) || always_matches(automaton, second, end)) return true;
    // Both may be in one gap. The next step sees that gap alone, and it ends wherever a match starts.
    const auto may_start_match = [&](Symbol next) { return automaton.move(automaton.start(), next).next != 0; };
    if (std::ranges::any_of(following, may_start_match)) following.push_back(end);
  }
  return false;
}

bool holds(const CutRule& rule, const CompiledSplitter& splitter) {
  const Alphabet& alphabet = splitter.alphabet();
  std::vector<Symbol> following =
      symbols_in(rule.context == CutRule::before_visible ? kVisible : kAnyCharacter, alphabet);
  if (rule.context != CutRule::before_visible) following.push_back(alphabet.end());
  const std::vector<Symbol> seconds = symbols_in(rule.second, alphabet);
  return std::ranges::all_of(symbols_in(rule.first, alphabet), [&](Symbol first) {
    return std::ranges::all_of(seconds, [&](Symbol second) {
      return is_safe_cut(splitter, first, second, following, rule.context == CutRule::after_cut);
    });
  });
}

}  // namespace

ProvenRules prove_cut_rules(const CompiledSplitter& splitter) {
  ProvenRules proven{};
  std::ranges::transform(kCutRules, proven.begin(),
                         [&](const CutRule& rule) { return holds(rule, splitter) ? ~uint64_t{0} : 0; });
  return proven;
}

bool pieces_stand_alone(const CompiledSplitter& splitter) {
  const Automaton& automaton = splitter.steps().front().automaton;
  const Symbol end = splitter.alphabet().end();
  for (Symbol symbol = 0; symbol < end; ++symbol) {
    if (splitter.steps().front().keeps_gaps && !always_matches(automaton, symbol, end)) return false;
    for (const Automaton::State state : automaton.states()) {
      if (automaton.move(state, symbol).ends_match > automaton.move(state, end).ends_match) return false;
    }
  }
  return splitter.steps().size() == 1;
}

}  // namespace corpusmill
