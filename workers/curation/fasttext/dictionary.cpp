#include "curation/fasttext/dictionary.h"

#include <bit>

#include "base/simd.h"
#include "base/unicode/utf8.h"

namespace corpusmill::fasttext {

Dictionary::Dictionary(ModelFile& file, const Arguments& arguments) {
  file.enter("dictionary");
  const auto size = file.read<uint32_t>("the number of entries", 1, INT32_MAX);
  words_ = file.read<uint32_t>("the number of words", 0, size);
  file.read<uint32_t>("the number of labels", size - words_, size - words_);
  if (size == words_) {
    throw Error(Cause::usage, "{} is a fastText model without labels. Train it on lines that start with {}NAME",
                file.path().string(), kLabelPrefix);
  }
  file.read<int64_t>();  // the tokens that it was trained on
  const auto kept = file.read<int64_t>("the number of n-grams left by pruning", -1, arguments.buckets);
  file.expect(size, 2 + sizeof(int64_t));
  entries_.reserve(size);
  std::vector<uint32_t> hashes(size);
  for (uint32_t entry = 0; entry < size; ++entry) {
    std::string_view name = entries_.emplace_back(file.read_string());
    hashes[entry] = hash_of(name);
    const auto count = file.read<int64_t>("a count", 0, INT64_MAX);
    const bool is_label = entry >= words_;
    if (file.read_flag("an entry's type") != is_label) file.damaged("words and labels are mixed");
    if (!is_label) continue;
    if (name.starts_with(kLabelPrefix)) name.remove_prefix(kLabelPrefix.size());
    // Labels go into messages and JSON.
    Buffer<char> label;
    append_repaired(name, label);
    labels_.emplace_back(label.bytes());
    label_counts_.push_back(static_cast<uint64_t>(count));
  }
  index_entries(hashes);
  rows_ = words_ + (kept < 0 ? arguments.buckets : static_cast<uint32_t>(kept));
  if (kept >= 0) read_kept_slots(file, static_cast<uint32_t>(kept), arguments.buckets);
}

void Dictionary::index_entries(std::span<const uint32_t> hashes) {
  constexpr size_t kAhead = 16;
  places_.resize(2 * hashes.size());
  for (uint32_t entry = 0; entry < hashes.size(); ++entry) {
    if (entry + kAhead < hashes.size()) prefetch(hashes[entry + kAhead]);
    size_t at = first_place(hashes[entry]);
    const auto is_other = [&](const Place& place) {
      return place.hash != hashes[entry] || entries_[place.entry_plus_one - 1] != entries_[entry];
    };
    while (places_[at].entry_plus_one != 0 && is_other(places_[at])) at = next_place(at);
    places_[at] = {hashes[entry], entry + 1};
  }
}

void Dictionary::read_kept_slots(ModelFile& file, uint32_t count, uint32_t buckets) {
  file.expect(count, 2 * sizeof(int32_t));
  std::vector<std::pair<uint32_t, uint32_t>> pairs(count);
  for (auto& [slot, row] : pairs) {
    slot = file.read<uint32_t>("an n-gram's bucket", 0, buckets - 1);
    row = words_ + file.read<uint32_t>("an n-gram's row", 0, count - 1);
  }
  std::ranges::sort(pairs);
  kept_.resize(pairs.empty() ? 1 : pairs.back().first / 32 + 2);
  for (const auto& [slot, row] : pairs) {
    KeptSlots& group = kept_[slot / 32];
    if ((group.bits >> slot % 32 & 1) != 0) file.damaged("an n-gram has two rows");
    if (group.bits == 0) group.before = static_cast<uint32_t>(kept_rows_.size());
    group.bits |= 1U << slot % 32;
    kept_rows_.push_back(row);
  }
}

std::optional<uint32_t> Dictionary::find(std::string_view token, uint32_t hash) const {
  for (size_t at = first_place(hash); places_[at].entry_plus_one != 0; at = next_place(at)) {
    const uint32_t entry = places_[at].entry_plus_one - 1;
    if (places_[at].hash == hash && entries_[entry] == token) return entry;
  }
  return std::nullopt;
}

[[gnu::noinline]] std::span<uint32_t> Dictionary::to_rows(std::span<uint32_t> slots, std::span<uint32_t> ends) const {
  if (kept_.empty()) {
    for (uint32_t& slot : slots) slot += words_;
    return slots;
  }
  return simd::with_simd([&]<typename Block> {
    const std::span<const KeptSlots> kept(kept_);
    uint32_t count = 0;
    size_t next_end = 0;
    for (size_t first = 0; first < slots.size(); first += 64) {
      // No branch and no address depends on a lookup here, so that many can wait for memory at once.
      const std::span<uint32_t> ranks = slots.subspan(first, std::min<size_t>(64, slots.size() - first));
      uint64_t are_kept = 0;
      for (size_t i = 0; i < ranks.size(); ++i) {
        const uint32_t slot = ranks[i];
        const KeptSlots group = kept[std::min<size_t>(slot / 32, kept.size() - 1)];
        ranks[i] = group.before + static_cast<uint32_t>(std::popcount(group.bits & ((1U << slot % 32) - 1)));
        are_kept |= uint64_t{group.bits >> slot % 32 & 1} << i;
      }
      for (; next_end < ends.size() && ends[next_end] <= first + ranks.size(); ++next_end) {
        ends[next_end] = count + static_cast<uint32_t>(std::popcount(are_kept & simd::within(ends[next_end] - first)));
      }
      for (; are_kept != 0; are_kept &= are_kept - 1) {
        slots[count++] = kept_rows_[ranks[static_cast<size_t>(std::countr_zero(are_kept))]];
      }
    }
    return slots.first(count);
  });
}

}  // namespace corpusmill::fasttext
