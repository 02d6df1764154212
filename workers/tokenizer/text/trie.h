#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/token.h"
#include "tokenizer/text/large_table.h"

namespace corpusmill {

/// A double-array trie over bytes: each step down is one array read.
class Trie {
 public:
  struct Entry {
    std::string key;
    TokenId id;
  };
  struct Match {
    TokenId id = kNoToken;
    size_t size = 0;
  };
  using Node = uint32_t;
  static constexpr Node kRoot = 0;
  static constexpr Node kNowhere = UINT32_MAX;

  explicit Trie(std::vector<Entry> entries = {});

  Node child(Node node, char byte) const {
    const Node next = cells_[node].base + static_cast<uint8_t>(byte);
    return next | -Node{cells_[next].parent != node};
  }

  /// Calls `visit(id, size)` for each key that `text` starts with, shortest first.
  template <typename Visit>
  void for_each_prefix(std::string_view text, Visit visit, Node node = kRoot) const {
    for (size_t size = 1; size <= text.size() && (node = child(node, text[size - 1])) != kNowhere; ++size) {
      if (cells_[node].id != kNoToken) visit(cells_[node].id, size);
    }
  }

  void expect_child(Node node, char byte) const {
    prefetch_line(&cells_[cells_[node].base + static_cast<uint8_t>(byte)]);
  }
  TokenId id_at(Node node) const { return cells_[node].id; }

  Match longest_prefix(std::string_view text, Node node = kRoot) const {
    Match match;
    for_each_prefix(text, [&](TokenId id, size_t size) { match = {id, size}; }, node);
    return match;
  }

 private:
  struct Cell {
    Node base = 0;
    Node parent = kNowhere;
    TokenId id = kNoToken;
  };

  Node place(Node parent, std::span<const uint8_t> labels, size_t& first_free);

  LargeTable<Cell> cells_;
};

}  // namespace corpusmill
