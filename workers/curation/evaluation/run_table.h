#pragma once

#include <vector>

#include "base/buffer.h"

namespace corpusmill {

/// Says which evaluation sets have a run of words, by its hash. Threads may share it.
class RunTable {
 public:
  /// A list of sets. The runs that are in the same sets share one.
  struct Owners {
    uint32_t set;
    /// The rest of the list; 0 is the empty one.
    uint32_t others;
  };

  /// It takes the hashes of each set, which may repeat.
  explicit RunTable(std::vector<Buffer<uint64_t>> sets);

  /// The number of the run's owners, or 0. Nearly all runs are in no set, and one word of the filter tells that.
  uint32_t find(uint64_t hash) const {
    const uint64_t bits = filter_bits(hash);
    if ((filter_[place(hash, filter_.size())] & bits) != bits) [[likely]]
      return 0;
    return slots_[slot_for(hash)].owners;
  }
  const std::vector<Owners>& owners() const { return owners_; }
  /// The number of different runs.
  uint64_t size() const { return size_; }

 private:
  /// Empty if it has no owners.
  struct [[gnu::packed]] Slot {
    uint64_t hash;
    uint32_t owners;
  };

  static size_t place(uint64_t hash, size_t places) {
    return static_cast<size_t>(static_cast<__uint128_t>(hash) * places >> 64);
  }
  static uint64_t filter_bits(uint64_t hash) {
    const auto bit = [hash](int shift) { return uint64_t{1} << (hash >> shift & 63); };
    return bit(0) | bit(6) | bit(12) | bit(18);
  }
  /// The slot that has the hash, or else the empty one where it belongs.
  size_t slot_for(uint64_t hash) const;
  void add(uint32_t set, std::span<const uint64_t> hashes);

  Buffer<uint64_t> filter_;
  Buffer<Slot> slots_;
  std::vector<Owners> owners_{{0, 0}};
  uint64_t size_ = 0;
};

}  // namespace corpusmill
