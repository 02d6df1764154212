#pragma once

#include <array>

#include "base/buffer.h"
#include "base/simd.h"

namespace corpusmill {

/// A word of up to 15 bytes with its length, so that comparing two takes two instructions. No word's key is zero.
struct alignas(16) WordKey {
  static constexpr size_t kLongest = 15;

  uint64_t low = 0;
  uint64_t high = 0;

  /// Reads 16 bytes at `word`. All longer words get one key, which no short word has.
  static WordKey of(const char* word, size_t size) {
    static constexpr auto kMasks = [] {
      std::array<std::array<uint64_t, 2>, kLongest + 2> masks{};
      for (size_t length = 1; length <= kLongest; ++length) {
        for (size_t byte = 0; byte < length; ++byte) masks[length][byte / 8] |= uint64_t{0xFF} << (byte % 8 * 8);
      }
      return masks;
    }();
    size = std::min(size, kLongest + 1);
    return {load<uint64_t>(word) & kMasks[size][0], (load<uint64_t>(word + 8) & kMasks[size][1]) | size << 56};
  }

  bool operator==(const WordKey& other) const { return ((low ^ other.low) | (high ^ other.high)) == 0; }
  struct Hash {
    using is_avalanching = std::true_type;
    size_t operator()(const WordKey& key) const {
      return simd::PortableBlock::hash(key.low, key.high) * 0x9e3779b97f4a7c15;
    }
  };

  std::string_view word() const { return {reinterpret_cast<const char*>(this), high >> 56}; }
};

}  // namespace corpusmill
