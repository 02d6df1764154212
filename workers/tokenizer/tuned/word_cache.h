#pragma once

#include <memory>

#include "base/token.h"
#include "tokenizer/tuned/chunk_cuts.h"
#include "tokenizer/tuned/word_key.h"

namespace corpusmill {

/// Remembers the ids of chunks of text, in fixed memory. Text repeats its words, so most cost one cache line.
class WordCache {
 public:
  /// Works out the ids of a chunk that the cache does not hold.
  class Source {
   public:
    virtual void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) = 0;

   protected:
    ~Source() = default;
  };

  explicit WordCache(Source& source);

  /// Appends the ids of the chunks of one window; see `for_each_chunk_window`.
  template <typename Block>
  void encode(const char* text, std::span<const uint32_t> bounds, Buffer<TokenId>& ids) {
    const size_t count = bounds.size() - 1;
    Bucket* const buckets = tables_->buckets.data();
    // All the cache lines are asked for before the first is needed.
    std::array<WordKey, kWindowChunks>& keys = tables_->keys;
    std::array<Bucket*, kWindowChunks> places;
    for (size_t i = 0; i < count; ++i) {
      const WordKey key = WordKey::of(text + bounds[i], bounds[i + 1] - bounds[i]);
      keys[i] = key;
      places[i] = &buckets[Block::hash(key.low, key.high) % kBuckets];
      __builtin_prefetch(places[i]);
    }
    TokenId* out = ids.spare(count * kInlineIds);
    for (size_t i = 0; i < count; ++i) {
      const Slot& slot = (*places[i])[0];
      if (slot.key == keys[i] && slot.count() <= kInlineIds) [[likely]] {
        // Storing all four ids and moving by the true count spares a branch.
        const Lanes lanes = slot.ids & Lanes{kIdMask, kIdMask, kIdMask, kIdMask};
        std::memcpy(out, &lanes, sizeof lanes);
        out += slot.count();
      } else {
        ids.end_at(out);
        encode_slowly({text + bounds[i], bounds[i + 1] - bounds[i]}, *places[i], ids);
        out = ids.spare((count - i) * kInlineIds);
      }
    }
    ids.end_at(out);
  }

  /// Appends the ids of one chunk, which 16 readable bytes must start at. The source may call this for a part of a
  /// chunk.
  void encode_one(std::string_view chunk, Buffer<TokenId>& ids);

 private:
  static constexpr size_t kBuckets = size_t{1} << 19;
  static constexpr size_t kLongSlots = size_t{1} << 19;
  static constexpr size_t kSpillWords = size_t{1} << 23;
  /// An unused LongSlot points at the empty entry before this.
  static constexpr uint32_t kFirstSpill = 2;
  static constexpr size_t kLongestCached = 128;
  static constexpr uint32_t kInlineIds = 4;
  static constexpr uint32_t kIdMask = 0xFFFFFF;

  using Lanes = uint32_t __attribute__((vector_size(16)));
  struct Slot {
    WordKey key;
    /// The top byte of the last lane is the count. Past four ids, the first lane says where in `spill` they are.
    Lanes ids;
    uint32_t count() const { return ids[3] >> 24; }
  };
  /// The first word to arrive, likely the more frequent, keeps the first slot; later ones take turns in the second.
  using Bucket = std::array<Slot, 2>;
  struct LongSlot {
    uint32_t hash;
    uint32_t offset;  ///< in `spill`: the size, the count, the ids, then the bytes
  };
  struct Tables {
    alignas(64) std::array<Bucket, kBuckets> buckets;
    std::array<LongSlot, kLongSlots> long_slots;
    std::array<uint32_t, kSpillWords> spill;
    std::array<WordKey, kWindowChunks> keys;
  };

  [[gnu::noinline]] void encode_slowly(std::string_view chunk, Bucket& bucket, Buffer<TokenId>& ids);
  void encode_long(std::string_view chunk, Buffer<TokenId>& ids);
  uint32_t take_spill(size_t words);

  Source& source_;
  std::unique_ptr<Tables, void (*)(Tables*)> tables_;
  uint32_t spill_used_ = kFirstSpill;
};

}  // namespace corpusmill
