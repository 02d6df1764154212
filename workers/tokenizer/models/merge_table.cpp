#include "tokenizer/models/merge_table.h"

#include <array>
#include <bit>
#include <queue>

#include "base/random.h"

namespace corpusmill {
namespace {

constexpr size_t kWindow = 2048;
constexpr size_t kMargin = 256;
constexpr uint64_t kNoMerge = UINT64_MAX;

}  // namespace

MergeTable::MergeTable(std::span<const Merge> merges) {
  Random random{merges.size()};
  const auto insert_merge = [this, merges](const Merge& merge) {
    const Merge& later = merges[std::min(static_cast<size_t>(&merge - merges.data()) + 16, merges.size() - 1)];
    prefetch(later.left, later.right);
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
  size_t at = place(slot.pair, slots_[place(slot.pair, 0)].result == kNoMerge ? 0 : 1);
  for (int evictions = 0; evictions < 500; ++evictions) {
    std::swap(slot, slots_[at]);
    if (slot.result == kNoMerge) return true;
    at ^= place(slot.pair, 0) ^ place(slot.pair, 1);
  }
  return false;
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
  if (Buffer<TokenId> merged; merge_in_windows({symbols.data() + first, count}, merged)) {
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
