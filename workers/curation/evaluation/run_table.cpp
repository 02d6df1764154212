#include "curation/evaluation/run_table.h"

#include <map>

#include "base/huge_pages.h"

namespace corpusmill {
namespace {

size_t place_among(uint64_t hash, size_t places) {
  return static_cast<size_t>(static_cast<__uint128_t>(hash) * places >> 64);
}

uint64_t filter_bits(uint64_t hash) {
  const auto bit = [hash](int shift) { return uint64_t{1} << (hash >> shift & 63); };
  return bit(0) | bit(6) | bit(12) | bit(18);
}

template <typename T>
void fill_with_zeros(Buffer<T>& buffer, size_t size) {
  buffer.resize(size);
  prefer_huge_pages(buffer.data(), size * sizeof(T));
  std::memset(buffer.data(), 0, size * sizeof(T));
}

}  // namespace

RunTable::RunTable(std::vector<Buffer<uint64_t>> sets) {
  size_t runs = 0;
  for (const Buffer<uint64_t>& hashes : sets) runs += hashes.size();
  // With 16 bits for a run, the filter lets about one in 200 other hashes through.
  fill_with_zeros(filter_, runs / 4 + 1);
  fill_with_zeros(slots_, runs + runs / 3 + 1);
  for (uint32_t set = 0; set < sets.size(); ++set) add(set, std::exchange(sets[set], {}));
}

// Each step waits for memory, so all hashes take it before any takes the next, and their lines are fetched together.
void RunTable::find(std::span<const uint64_t> hashes, Buffer<Hit>& hits) const {
  for (const uint64_t hash : hashes) __builtin_prefetch(&filter_[place_among(hash, filter_.size())], 0, 2);
  hits.clear();
  Hit* end = hits.spare(hashes.size());
  for (uint32_t index = 0; index < hashes.size(); ++index) {
    const uint64_t bits = filter_bits(hashes[index]);
    end->index = index;
    end += (filter_[place_among(hashes[index], filter_.size())] & bits) == bits ? 1 : 0;
  }
  hits.end_at(end);
  for (const Hit& hit : hits) __builtin_prefetch(&slots_[place_among(hashes[hit.index], slots_.size())]);
  for (Hit& hit : hits) hit.owners = slots_[slot_for(hashes[hit.index])].owners;
  hits.end_at(std::remove_if(hits.begin(), hits.end(), [](const Hit& hit) { return hit.owners == 0; }));
}

size_t RunTable::slot_for(uint64_t hash) const {
  size_t slot = place_among(hash, slots_.size());
  while (slots_[slot].owners != 0 && slots_[slot].hash != hash) slot = slot + 1 < slots_.size() ? slot + 1 : 0;
  return slot;
}

void RunTable::add(uint32_t set, std::span<const uint64_t> hashes) {
  constexpr size_t kFetchedAhead = 16;
  std::map<uint32_t, uint32_t> with_this_set;
  for (size_t index = 0; index < hashes.size(); ++index) {
    const uint64_t later = hashes[std::min(index + kFetchedAhead, hashes.size() - 1)];
    __builtin_prefetch(&slots_[place_among(later, slots_.size())]);
    __builtin_prefetch(&filter_[place_among(later, filter_.size())]);

    const uint64_t hash = hashes[index];
    Slot& slot = slots_[slot_for(hash)];
    const uint32_t others = slot.owners;
    if (others != 0 && owners_[others].set == set) continue;
    const auto [list, is_new] = with_this_set.try_emplace(others, static_cast<uint32_t>(owners_.size()));
    if (is_new) owners_.push_back({set, others});
    slot = {hash, list->second};
    filter_[place_among(hash, filter_.size())] |= filter_bits(hash);
    size_ += others == 0;
  }
}

}  // namespace corpusmill
