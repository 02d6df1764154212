#include "tokenizer/tuned/word_cache.h"

#include <sys/mman.h>
#include <xxhash.h>

#include "base/huge_pages.h"

namespace corpusmill {

WordCache::WordCache(Source& source)
    : source_(source), tables_(nullptr, [](Tables* tables) { munmap(tables, sizeof(Tables)); }) {
  // Fresh pages are zero, which is an empty cache, and cost nothing until they are touched.
  void* memory = mmap(nullptr, sizeof(Tables), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(memory, sizeof(Tables));
  tables_.reset(static_cast<Tables*>(memory));
}

void WordCache::encode_one(std::string_view chunk, Buffer<TokenId>& ids) {
  const WordKey key = WordKey::of(chunk.data(), chunk.size());
  const uint32_t hash = simd::with_simd([&]<typename Block>() { return Block::hash(key.low, key.high); });
  encode_slowly(chunk, tables_->buckets[hash % kBuckets], ids);
}

void WordCache::encode_slowly(std::string_view chunk, Bucket& bucket, Buffer<TokenId>& ids) {
  if (chunk.size() > WordKey::kLongest) {
    encode_long(chunk, ids);
    return;
  }
  const WordKey key = WordKey::of(chunk.data(), chunk.size());
  for (const Slot& slot : bucket) {
    if (!(slot.key == key)) continue;
    if (slot.count() > kInlineIds) {
      ids.append({&tables_->spill[slot.ids[0]], slot.count()});
    } else {
      for (uint32_t lane = 0; lane < slot.count(); ++lane) ids.push_back(slot.ids[lane] & kIdMask);
    }
    return;
  }
  const size_t first = ids.size();
  source_.encode_chunk(chunk, ids);
  const std::span<const TokenId> found(ids.data() + first, ids.end());
  if (found.size() > UINT8_MAX) return;
  Lanes lanes = {};
  if (found.size() > kInlineIds) {
    lanes[0] = take_spill(found.size());
    std::ranges::copy(found, &tables_->spill[lanes[0]]);
  } else {
    for (size_t lane = 0; lane < found.size(); ++lane) lanes[lane] = found[lane];
  }
  lanes[3] |= static_cast<uint32_t>(found.size()) << 24;
  bucket[bucket[0].key == WordKey{} ? 0 : 1] = {key, lanes};
}

void WordCache::encode_long(std::string_view chunk, Buffer<TokenId>& ids) {
  if (chunk.size() > kLongestCached) {
    source_.encode_chunk(chunk, ids);
    return;
  }
  const uint64_t hash = XXH3_64bits(chunk.data(), chunk.size());
  LongSlot& slot = tables_->long_slots[hash % kLongSlots];
  if (slot.hash == static_cast<uint32_t>(hash >> 32)) {
    const uint32_t* entry = &tables_->spill[slot.offset];
    if (std::string_view(reinterpret_cast<const char*>(entry + 2 + entry[1]), entry[0]) == chunk) {
      ids.append({entry + 2, entry[1]});
      return;
    }
  }
  const size_t first = ids.size();
  source_.encode_chunk(chunk, ids);
  const size_t count = ids.size() - first;
  const uint32_t offset = take_spill(2 + count + (chunk.size() + 3) / 4);
  uint32_t* entry = &tables_->spill[offset];
  entry[0] = static_cast<uint32_t>(chunk.size());
  entry[1] = static_cast<uint32_t>(count);
  chunk.copy(reinterpret_cast<char*>(std::copy_n(ids.data() + first, count, entry + 2)), chunk.size());
  slot = {static_cast<uint32_t>(hash >> 32), offset};
}

uint32_t WordCache::take_spill(size_t words) {
  if (spill_used_ + words > kSpillWords) {
    tables_->buckets.fill({});
    tables_->long_slots.fill({});
    spill_used_ = kFirstSpill;
  }
  return std::exchange(spill_used_, spill_used_ + static_cast<uint32_t>(words));
}

}  // namespace corpusmill
