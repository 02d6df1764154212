#pragma once

#include <xxhash.h>

#include <bit>
#include <vector>

#include "base/buffer.h"

namespace corpusmill::quality {

/// A hash table of places in a document. The caller says what is equal, so a collision can change no result.
class SeenTable {
 public:
  struct Entry {
    uint32_t hash = 0;
    uint32_t place = 0;
    /// The caller's. It is 0 in a new entry, and must then be raised.
    uint32_t amount = 0;
  };

  void reset(size_t expected) {
    entries_.assign(std::bit_ceil(std::clamp<size_t>(3 * expected, 16, 1 << 14)), {});
    used_ = 0;
  }

  /// The entry for which `is_same` holds, or a new one for `place`.
  Entry& find(uint64_t full_hash, size_t place, const auto& is_same) {
    if (2 * used_ >= entries_.size()) grow();
    const auto hash = static_cast<uint32_t>(full_hash);
    Entry& entry = probe(hash, is_same);
    if (entry.amount == 0) {
      entry = {hash, static_cast<uint32_t>(place), 0};
      ++used_;
    }
    return entry;
  }

  /// Whether a string that equals `part` was added before. All must be parts of `whole`.
  bool is_repeat(std::string_view whole, std::string_view part) {
    Entry& entry = find(XXH3_64bits(part.data(), part.size()), static_cast<size_t>(part.data() - whole.data()),
                        [&](const Entry& known) { return whole.substr(known.place, known.amount - 1) == part; });
    return std::exchange(entry.amount, static_cast<uint32_t>(part.size() + 1)) != 0;
  }

 private:
  Entry& probe(uint32_t hash, const auto& is_same) {
    const size_t mask = entries_.size() - 1;
    for (size_t slot = hash & mask;; slot = (slot + 1) & mask) {
      Entry& entry = entries_[slot];
      if (entry.amount == 0 || (entry.hash == hash && is_same(entry))) return entry;
    }
  }

  [[gnu::noinline]] void grow() {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.amount != 0) probe(entry.hash, [](const Entry& /*other*/) { return false; }) = entry;
    }
  }

  std::vector<Entry> entries_;
  size_t used_ = 0;
};

}  // namespace corpusmill::quality
