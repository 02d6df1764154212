#include "tokenizer/models/merge_table.h"

#include <array>
#include <bit>
#include <queue>

#include "base/random.h"

namespace corpusmill {
namespace {

constexpr size_t kShort = 48;
constexpr size_t kWindow = 2048;
constexpr size_t kMargin = 256;
constexpr uint64_t kNoMerge = UINT64_MAX;

uint64_t pair_of(TokenId left, TokenId right) { return uint64_t{left} << 32 | right; }

}  // namespace

MergeTable::MergeTable(std::span<const Merge> merges) {
  Random random{merges.size()};
  const auto insert_merge = [this](const Merge& merge) {
    return insert({pair_of(merge.left, merge.right), pair_of(merge.rank, merge.joined)});
  };
  for (size_t tries = 0; tries == 0 || !std::ranges::all_of(merges, insert_merge); ++tries) {
    slots_.assign(std::bit_ceil(merges.size() * 9 / 4 + 2) << (tries / 4), {});
    shift_ = 64 - std::countr_zero(slots_.size());
    for (uint64_t& multiplier : multipliers_) multiplier = random.next() | 1;
  }
}

bool MergeTable::insert(Slot slot) {
  for (const int choice : {0, 1}) {
    if (Slot& known = slots_[place(slot.pair, choice)]; known.pair == slot.pair) known = {};
  }
  size_t at = place(slot.pair, 0);
  for (int evictions = 0; evictions < 500; ++evictions) {
    std::swap(slot, slots_[at]);
    if (slot.result == kNoMerge) return true;
    at ^= place(slot.pair, 0) ^ place(slot.pair, 1);
  }
  return false;
}

inline uint64_t MergeTable::find(TokenId left, TokenId right) const {
  const uint64_t pair = pair_of(left, right);
  const Slot& first = slots_[place(pair, 0)];
  const Slot& second = slots_[place(pair, 1)];
  return (first.result | -uint64_t{first.pair != pair}) & (second.result | -uint64_t{second.pair != pair});
}

size_t MergeTable::merge_short(TokenId* symbols, size_t count) const {
  // Each key is a rank above a position, so the least is the next merge. Symbols stay where they are, linked.
  std::array<uint32_t, kShort> keys;
  std::array<TokenId, kShort> joined;
  std::array<uint8_t, kShort + 1> previous;
  std::array<uint8_t, kShort> next;
  const auto look_up = [&](size_t left, size_t right) {
    const uint64_t result = find(symbols[left], symbols[right]);
    keys[left] = static_cast<uint32_t>(result >> 32 << 6 | left);
    joined[left] = static_cast<TokenId>(result);
  };
  constexpr uint32_t kNone = UINT32_MAX << 6;
  keys.fill(kNone);
  for (size_t at = 0; at < count; ++at) {
    previous[at + 1] = static_cast<uint8_t>(at);
    next[at] = static_cast<uint8_t>(at + 1);
    if (at > 0) look_up(at - 1, at);
  }
  while (true) {
    uint32_t least = kNone;
    for (size_t group = 0; group < count; group += 16) {
      for (size_t at = 0; at < 16; ++at) least = std::min(least, keys[group + at]);
    }
    if (least >= kNone) break;
    const size_t at = least & 63;
    symbols[at] = joined[at];
    keys[at] = keys[next[at]] = kNone;
    next[at] = next[next[at]];
    previous[next[at]] = static_cast<uint8_t>(at);
    if (next[at] < count) look_up(at, next[at]);
    if (at > 0) look_up(previous[at], at);
  }
  size_t kept = 0;
  for (size_t at = 0; at < count; at = next[at]) symbols[kept++] = symbols[at];
  return kept;
}

std::vector<MergeTable::Token> MergeTable::merge_with_heap(std::span<const TokenId> symbols) const {
  struct Node {
    TokenId id;
    uint32_t previous;
    uint32_t next;
    uint64_t merge = kNoMerge;  ///< with the next
  };
  const auto count = static_cast<uint32_t>(symbols.size());
  std::vector<Node> nodes;
  nodes.reserve(count);
  for (uint32_t at = 0; at < count; ++at) nodes.push_back({symbols[at], at - 1, at + 1});
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> queue;
  const auto consider = [&](uint32_t at) {
    Node& node = nodes[at];
    node.merge = node.next < count ? find(node.id, nodes[node.next].id) : kNoMerge;
    if (node.merge != kNoMerge) queue.push(node.merge >> 32 << 32 | at);
  };
  for (uint32_t at = 0; at < count; ++at) consider(at);
  while (!queue.empty()) {
    const uint64_t top = queue.top();
    queue.pop();
    const auto at = static_cast<uint32_t>(top);
    Node& node = nodes[at];
    if (node.merge >> 32 != top >> 32) continue;
    node.id = static_cast<TokenId>(node.merge);
    nodes[node.next].merge = kNoMerge;
    node.next = nodes[node.next].next;
    if (node.next < count) nodes[node.next].previous = at;
    consider(at);
    if (at > 0) consider(node.previous);
  }
  std::vector<Token> tokens;
  for (uint32_t at = 0; at < count; at = nodes[at].next) tokens.push_back({nodes[at].id, at});
  return tokens;
}

// A sequence of tokens is the true result exactly when each two neighbours, merged anew on their own, come out the
// same. Within a window they do; so only the joints need checking, and a margin makes it very rare for one to fail.
bool MergeTable::merge_in_windows(std::span<const TokenId> symbols, Buffer<TokenId>& out) const {
  size_t last_start = 0;
  for (size_t done = 0; done < symbols.size();) {
    const size_t size = std::min(kWindow, symbols.size() - done);
    std::vector<Token> tokens = merge_with_heap(symbols.subspan(done, size));
    size_t kept = tokens.size();
    while (done + size < symbols.size() && kept > 1 &&
           (kept == tokens.size() || tokens[kept].start > kWindow - kMargin)) {
      --kept;
    }
    tokens.push_back({kNoToken, static_cast<uint32_t>(size)});
    if (done > 0) {
      const std::vector<Token> joint =
          merge_with_heap(symbols.subspan(last_start, done + tokens[1].start - last_start));
      if (joint.size() != 2 || joint[1].start != done - last_start) return false;
    }
    for (const Token& token : std::span(tokens).first(kept)) out.push_back(token.id);
    last_start = done + tokens[kept - 1].start;
    done += tokens[kept].start;
  }
  return true;
}

void MergeTable::apply(Buffer<TokenId>& symbols, size_t first) const {
  const size_t count = symbols.size() - first;
  if (count <= kShort) {
    symbols.resize(first + merge_short(symbols.data() + first, count));
  } else if (Buffer<TokenId> merged; merge_in_windows({symbols.data() + first, count}, merged)) {
    symbols.resize(first);
    symbols.append(merged);
  } else {
    apply_plainly(symbols, first);
  }
}

void MergeTable::apply_plainly(Buffer<TokenId>& symbols, size_t first) const {
  const std::vector<Token> tokens = merge_with_heap({symbols.data() + first, symbols.end()});
  symbols.resize(first);
  for (const Token& token : tokens) symbols.push_back(token.id);
}

}  // namespace corpusmill
