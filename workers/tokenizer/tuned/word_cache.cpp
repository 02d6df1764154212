#include "tokenizer/tuned/word_cache.h"

#include <sys/mman.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/huge_pages.h"
#include "tokenizer/models/merge_queue.h"

namespace corpusmill {

namespace {

uint64_t hash_of_long(std::string_view chunk) { return XXH3_64bits(chunk.data(), chunk.size()); }

}  // namespace

WordCache::WordCache(Source& source)
    : source_(source), tables_(nullptr, [](Tables* tables) { munmap(tables, sizeof(Tables)); }) {
  // Fresh pages are zero, which is an empty cache, and cost nothing until they are touched.
  void* memory = mmap(nullptr, sizeof(Tables), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(memory, sizeof(Tables));
  tables_.reset(static_cast<Tables*>(memory));
}

void WordCache::encode_one(std::string_view chunk, Buffer<TokenId>& ids) {
  found_.clear();
  encode_part(chunk);
  settle();
  ids.end_at(copy_without_gaps(found_, ids.spare(found_.size())));
}

void WordCache::encode_part(std::string_view part) {
  if (part.size() > WordKey::kLongest) {
    add(part, {nullptr, hash_of_long(part)});
    return;
  }
  const WordKey key = WordKey::of(part.data(), part.size());
  const uint32_t hash = simd::with_simd([&]<typename Block>() { return Block::hash(key.low, key.high); });
  add(part, {&tables_->buckets[hash % kBuckets], 0});
}

void WordCache::fill_in(const Window& window, Buffer<TokenId>& ids, size_t first) {
  const auto chunk_at = [&window](size_t index) {
    const uint32_t* bounds = window.bounds + window.skipped[index].chunk;
    return std::string_view(window.text + bounds[0], bounds[1] - bounds[0]);
  };
  const size_t count = window.skipped.size();
  std::array<Place, kWindowChunks> places;
  for (size_t index = 0; index < count; ++index) {
    places[index] = {window.buckets[window.skipped[index].chunk], 0};
    if (chunk_at(index).size() <= WordKey::kLongest) continue;
    places[index] = {nullptr, hash_of_long(chunk_at(index))};
    prefetch_line(&tables_->long_slots[places[index].hash % kLongSlots]);
  }
  for (const auto [bucket, hash] : std::span(places).first(count)) {
    const Slot* slot = bucket != nullptr ? &(*bucket)[(*bucket)[1].count() > kInlineIds ? 1 : 0] : nullptr;
    const uint32_t offset = slot != nullptr ? (slot->count() > kInlineIds ? slot->ids[0] : 0)
                                            : tables_->long_slots[hash % kLongSlots].offset;
    prefetch_line(&tables_->spill[offset]);
    prefetch_line(&tables_->spill[offset] + 12);
  }
  found_.clear();
  std::array<size_t, kWindowChunks> ends;
  for (size_t index = 0; index < count; ++index) {
    add(chunk_at(index), places[index]);
    ends[index] = found_.size();
  }
  settle();

  scratch_.clear();
  scratch_.append({&ids[first], ids.end()});
  ids.resize(first);
  TokenId* out = ids.spare(scratch_.size() + found_.size());
  size_t copied = 0;
  const auto copy_up_to = [&](size_t offset) {
    // In whole groups, which the buffers' padding allows.
    constexpr size_t kGroup = 16;
    size_t done = 0;
    do {
      std::memcpy(out + done, &scratch_[copied + done], kGroup * sizeof(TokenId));
    } while (copied + (done += kGroup) < offset);
    out += offset - std::exchange(copied, offset);
  };
  for (size_t index = 0, start = 0; index < count; start = ends[index++]) {
    copy_up_to(window.skipped[index].offset);
    out = copy_without_gaps({&found_[start], ends[index] - start}, out);
  }
  copy_up_to(scratch_.size());
  ids.end_at(out);
}

inline void WordCache::add(std::string_view chunk, Place place) {
  if (add_if_known(chunk, place)) return;
  const size_t first = found_.size();
  source_.encode_chunk(chunk, found_);
  if (chunk.size() <= kLongestCached) fresh_.push_back({chunk, place, first, found_.size()});
  // The parts of a very long chunk should find each other.
  if (fresh_.size() == 2 * kWindowChunks) settle();
}

inline bool WordCache::add_if_known(std::string_view chunk, Place place) {
  if (place.bucket == nullptr) {
    const LongSlot slot = tables_->long_slots[place.hash % kLongSlots];
    const uint32_t* entry = &tables_->spill[slot.offset];
    if (slot.hash != place.hash >> 32 ||
        std::string_view(reinterpret_cast<const char*>(entry + 2 + entry[1]), entry[0]) != chunk) {
      return false;
    }
    found_.append({entry + 2, entry[1]});
    return true;
  }
  const WordKey key = WordKey::of(chunk.data(), chunk.size());
  const Slot& slot = (*place.bucket)[(*place.bucket)[1].key == key ? 1 : 0];
  if (!(slot.key == key)) return false;
  if (slot.count() > kInlineIds) {
    found_.append({&tables_->spill[slot.ids[0]], slot.count()});
  } else {
    const Lanes lanes = slot.ids & Lanes{kIdMask, kIdMask, kIdMask, kIdMask};
    std::memcpy(found_.spare(kInlineIds), &lanes, sizeof lanes);
    found_.end_at(found_.end() + slot.count());
  }
  return true;
}

void WordCache::settle() {
  source_.finish(found_);
  for (const Fresh& fresh : fresh_) {
    scratch_.resize(fresh.end - fresh.first);
    scratch_.end_at(copy_without_gaps({&found_[fresh.first], scratch_.size()}, scratch_.data()));
    keep(fresh.chunk, fresh.place, scratch_);
  }
  fresh_.clear();
}

inline void WordCache::keep(std::string_view chunk, Place place, std::span<const TokenId> ids) {
  if (ids.size() > UINT8_MAX) return;
  if (place.bucket == nullptr) {
    const uint32_t offset = take_spill(2 + ids.size() + (chunk.size() + 3) / 4);
    uint32_t* entry = &tables_->spill[offset];
    entry[0] = static_cast<uint32_t>(chunk.size());
    entry[1] = static_cast<uint32_t>(ids.size());
    chunk.copy(reinterpret_cast<char*>(std::ranges::copy(ids, entry + 2).out), chunk.size());
    tables_->long_slots[place.hash % kLongSlots] = {static_cast<uint32_t>(place.hash >> 32), offset};
    return;
  }
  Bucket& bucket = *place.bucket;
  const WordKey key = WordKey::of(chunk.data(), chunk.size());
  // It may have been fresh twice in one window.
  if (bucket[0].key == key) return;
  // The lanes past the count hold padding, which nobody reads.
  Lanes lanes = load<Lanes>(ids.data()) & Lanes{kIdMask, kIdMask, kIdMask, kIdMask};
  if (ids.size() > kInlineIds) {
    lanes[0] = take_spill(ids.size());
    std::ranges::copy(ids, &tables_->spill[lanes[0]]);
  }
  lanes[3] |= static_cast<uint32_t>(ids.size()) << 24;
  bucket[bucket[0].key == WordKey{} ? 0 : 1] = {key, lanes};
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
