#include "tokenizer/text/automaton.h"

#include <ranges>

namespace corpusmill {
namespace {

/// The places in a pattern that a match may have reached, the preferred first.
using Threads = std::vector<size_t>;

/// A pattern as a graph, whose node 0 is the end of a match.
class PatternGraph {
 public:
  explicit PatternGraph(const Alphabet& alphabet) : alphabet_(alphabet) {}

  /// Returns the node at which `pattern` starts, and from which it leads to `next`.
  size_t add(const Pattern& pattern, size_t next) {
    if (pattern.kind == Kind::sequence) {
      for (const Pattern& part : pattern.parts | std::views::reverse) next = add(part, next);
      return next;
    }
    const size_t own = nodes_.size();
    nodes_.push_back({pattern.kind, pattern.test, {next}});
    if (pattern.kind == Kind::choice) {
      Threads ways;
      for (const Pattern& part : pattern.parts) ways.push_back(add(part, next));
      nodes_[own].ways = std::move(ways);
    } else if (!pattern.parts.empty()) {
      const size_t body = add(pattern.parts.front(), own);
      nodes_[own].ways = pattern.kind == Kind::one_or_more ? Threads{body, next} : Threads{next, body};
      return body;
    }
    return own;
  }

  /// Moves `threads` over `symbol`. Returns true if one of them ends a match before it, which outranks all later ones.
  bool advance(Threads& threads, Symbol symbol) const {
    std::vector<bool> seen(nodes_.size());
    Threads open(threads.rbegin(), threads.rend());
    threads.clear();
    while (!open.empty()) {
      const size_t at = open.back();
      open.pop_back();
      if (at == 0) return true;
      if (seen[at]) continue;
      seen[at] = true;
      const Node& node = nodes_[at];
      const bool has_test = node.kind == Kind::character || node.kind == Kind::before || node.kind == Kind::not_before;
      if (has_test && alphabet_.passing(node.test)[symbol] == (node.kind == Kind::not_before)) continue;
      if (node.kind != Kind::character) {
        open.insert(open.end(), node.ways.rbegin(), node.ways.rend());
      } else if (std::ranges::count(threads, node.ways.front()) == 0) {
        threads.push_back(node.ways.front());
      }
    }
    return false;
  }

 private:
  using Kind = Pattern::Kind;

  struct Node {
    Kind kind = Kind::sequence;
    size_t test = 0;
    Threads ways;
  };

  const Alphabet& alphabet_;
  std::vector<Node> nodes_ = std::vector<Node>(1);
};

}  // namespace

Automaton::Automaton(const Pattern& pattern, const Alphabet& alphabet)
    : alphabet_(&alphabet), width_(alphabet.end() + 1U) {
  constexpr size_t kMostStates = 1000;
  PatternGraph graph(alphabet);
  // The start is a state of its own, even if a match can come back to the same place.
  std::vector<Threads> states = {{}, {graph.add(pattern, 0)}};
  std::map<Threads, State> known = {{{}, kDead}};
  for (size_t state = 0; state < states.size(); ++state) {
    if (states.size() > kMostStates) throw NotCompilable("has a split pattern with too many states");
    for (uint32_t symbol = 0; symbol < width_; ++symbol) {
      Threads threads = states[state];
      const bool ends_match = graph.advance(threads, static_cast<Symbol>(symbol));
      const auto [next, is_new] = known.emplace(threads, states.size() * width_);
      if (is_new) states.push_back(std::move(threads));
      moves_.push_back({next->second & INT32_MAX, ends_match});
    }
  }
}

std::vector<Automaton::State> Automaton::states() const {
  std::vector<State> all;
  for (State state = start(); state < moves_.size(); state += width_) all.push_back(state);
  return all;
}

}  // namespace corpusmill
