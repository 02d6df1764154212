#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/token.h"

namespace corpusmill {

/// Byte-pair merging: again and again, join the adjacent pair of the lowest rank, the leftmost on a tie.
class MergeTable {
 public:
  struct Merge {
    TokenId left = kNoToken;
    TokenId right = kNoToken;
    uint32_t rank = UINT32_MAX;
    TokenId joined = kNoToken;
  };

  /// Of two merges of one pair, the later holds.
  explicit MergeTable(std::span<const Merge> merges = {});

  /// Merges the symbols from `first` on, in place: short runs in an array, long ones in linear time.
  void apply(Buffer<TokenId>& symbols, size_t first) const;
  /// The same, always with one heap.
  void apply_plainly(Buffer<TokenId>& symbols, size_t first) const;

 private:
  /// A pair is in one of two slots, so looking it up needs no loop and no branch.
  struct Slot {
    uint64_t pair = UINT64_MAX;
    uint64_t result = UINT64_MAX;  ///< the rank above the joined id
  };
  struct Token {
    TokenId id;
    uint32_t start;
  };

  size_t place(uint64_t pair, int choice) const { return pair * multipliers_[choice] >> shift_; }
  uint64_t find(TokenId left, TokenId right) const;
  bool insert(Slot slot);
  size_t merge_short(TokenId* symbols, size_t count) const;
  std::vector<Token> merge_with_heap(std::span<const TokenId> symbols) const;
  bool merge_in_windows(std::span<const TokenId> symbols, Buffer<TokenId>& out) const;

  std::vector<Slot> slots_;
  uint64_t multipliers_[2] = {};
  int shift_ = 0;
};

}  // namespace corpusmill
