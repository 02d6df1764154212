#include "tokenizer/models/merge_queue.h"

#include "base/simd.h"

namespace corpusmill {
namespace {

constexpr uint32_t kPositionBits = 7;
constexpr uint32_t kNoKey = UINT32_MAX << kPositionBits;

}  // namespace

template <uint32_t kSize>
void MergeQueue::Lane<kSize>::look_up(const MergeTable& table, uint32_t left) {
  const uint64_t result = table.find(symbols[left], symbols[next[left]]);
  keys[left] = static_cast<uint32_t>(result >> 32) << kPositionBits | left;
  joined[left] = static_cast<TokenId>(result);
}

template <uint32_t kSize>
bool MergeQueue::Lane<kSize>::merge_next(const MergeTable& table) {
  uint32_t least = kNoKey;
#pragma GCC unroll 4
  for (const uint32_t key : keys) least = std::min(least, key);
  if (least == kNoKey) return false;
  const uint32_t at = last_merged = least & ~kNoKey;
  symbols[at] = joined[at];
  keys[next[at]] = kNoKey;
  next[at] = next[next[at]];
  previous[next[at]] = static_cast<uint8_t>(at);
  table.prefetch(symbols[previous[at]], symbols[at]);
  table.prefetch(symbols[at], symbols[next[at]]);
  return true;
}

template <uint32_t kSize>
void MergeQueue::Lanes<kSize>::add(const MergeTable& table, Buffer<TokenId>& symbols, size_t first) {
  Lane<kSize>& lane = all[used++];
  lane.first = first;
  lane.count = static_cast<uint32_t>(symbols.size() - first);
  // The buffer's padding covers a short run, and a copy of a fixed size is far cheaper than any other.
  std::memcpy(&lane.symbols[1], &symbols[first], sizeof(TokenId) * (kSize == kShortRun ? kSize - 1 : lane.count));
  lane.symbols[0] = lane.symbols[lane.count + 1] = kNoToken;
  if (used == kLanes) finish(table, symbols);
}

template <uint32_t kSize>
void MergeQueue::Lanes<kSize>::finish(const MergeTable& table, Buffer<TokenId>& symbols) {
  if (used == 0) return;
  simd::with_simd([&]<typename Block>() {
    std::array<Lane<kSize>*, kLanes> busy;
    for (size_t index = 0; index < used; ++index) {
      Lane<kSize>& lane = *(busy[index] = &all[index]);
      lane.keys.fill(kNoKey);
      for (uint32_t at = 0; at < kSize; ++at) {
        lane.previous[at] = static_cast<uint8_t>(at - 1);
        lane.next[at] = static_cast<uint8_t>(at + 1);
      }
      for (uint32_t at = 1; at < lane.count; ++at) lane.look_up(table, at);
    }
    for (size_t count = used; count > 0;) {
      size_t left = 0;
      for (size_t index = 0; index < count; ++index) {
        busy[left] = busy[index];
        left += busy[index]->merge_next(table) ? 1 : 0;
      }
      for (Lane<kSize>* lane : std::span(busy).first(count = left)) {
        lane->look_up(table, lane->previous[lane->last_merged]);
        lane->look_up(table, lane->last_merged);
      }
    }
    for (const Lane<kSize>& lane : std::span(all).first(std::exchange(used, 0))) {
      TokenId* const out = &symbols[lane.first];
      for (uint32_t kept = 0, at = 1; kept < lane.count; ++kept) {
        out[kept] = lane.symbols[at];
        at = std::min<uint32_t>(lane.next[at], lane.count + 1);
      }
    }
  });
}

void MergeQueue::add(Buffer<TokenId>& symbols, size_t first) {
  const size_t count = symbols.size() - first;
  if (count + 2 > kLongRun) {
    table_->apply(symbols, first);
  } else if (count + 2 > kShortRun) {
    long_.add(*table_, symbols, first);
  } else if (count > 1) {
    short_.add(*table_, symbols, first);
  }
}

void MergeQueue::finish(Buffer<TokenId>& symbols) {
  short_.finish(*table_, symbols);
  long_.finish(*table_, symbols);
}

void MergeQueue::merge_now(Buffer<TokenId>& symbols, size_t first) {
  add(symbols, first);
  finish(symbols);
  symbols.end_at(copy_without_gaps({&symbols[first], symbols.end()}, &symbols[first]));
}

}  // namespace corpusmill
