#include "tokenizer/text/trie.h"

#include <algorithm>

namespace corpusmill {

namespace {

/// Sorting numbers is several times as fast as sorting strings, and the first bytes decide most comparisons.
std::vector<Trie::Entry> sorted_by_key(std::vector<Trie::Entry> entries) {
  std::vector<std::pair<uint64_t, uint32_t>> order;
  order.reserve(entries.size());
  for (const Trie::Entry& entry : entries) {
    uint64_t start = 0;
    entry.key.copy(reinterpret_cast<char*>(&start), sizeof start);
    order.emplace_back(__builtin_bswap64(start), order.size());
  }
  std::ranges::sort(order, [&entries](const auto& left, const auto& right) {
    if (left.first != right.first) return left.first < right.first;
    return std::tie(entries[left.second].key, left.second) < std::tie(entries[right.second].key, right.second);
  });
  std::vector<Trie::Entry> sorted;
  sorted.reserve(entries.size());
  for (const auto& [start, index] : order) sorted.push_back(std::move(entries[index]));
  return sorted;
}

}  // namespace

Trie::Trie(std::vector<Entry> entries) : cells_(512) {
  entries = sorted_by_key(std::move(entries));
  cells_.reserve(4 * entries.size());
  struct Subtree {
    Node node;
    size_t depth;
    std::span<const Entry> entries;
  };
  std::vector<Subtree> open = {{kRoot, 0, entries}};
  std::vector<uint8_t> labels;
  size_t first_free = 256;
  while (!open.empty()) {
    auto [node, depth, below] = open.back();
    open.pop_back();
    for (; !below.empty() && below.front().key.size() == depth; below = below.subspan(1)) {
      cells_[node].id = below.front().id;
    }
    labels.clear();
    for (size_t start = 0, end = 0; start < below.size(); start = end) {
      while (end < below.size() && below[end].key[depth] == below[start].key[depth]) ++end;
      labels.push_back(static_cast<uint8_t>(below[start].key[depth]));
      open.push_back({labels.back(), depth + 1, below.subspan(start, end - start)});
    }
    if (labels.empty()) continue;
    const Node base = place(node, labels, first_free);
    for (Subtree& added : std::span(open).last(labels.size())) added.node += base;
  }
}

Trie::Node Trie::place(Node parent, std::span<const uint8_t> labels, size_t& first_free) {
  const auto is_free = [this](size_t cell) { return cells_[cell].parent == kNowhere; };
  while (!is_free(first_free)) ++first_free;
  // Old gaps rarely fit several children, and searching them all would be quadratic. Single children fill them.
  const size_t start = labels.size() == 1 ? first_free : std::max(first_free + 1024, cells_.size()) - 1024;
  size_t base = start - labels.front();
  for (;; ++base) {
    if (cells_.size() < base + 512) cells_.resize(base + 512);
    if (std::ranges::all_of(labels, [&](uint8_t label) { return is_free(base + label); })) break;
  }
  for (const uint8_t label : labels) cells_[base + label].parent = parent;
  return cells_[parent].base = static_cast<Node>(base);
}

}  // namespace corpusmill
