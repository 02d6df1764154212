#include "curation/shingles/min_hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/random.h"
#include "base/simd.h"

namespace corpusmill {
namespace {

template <size_t kBytes>
struct HashVectors {
  // `using` would lose the attribute in a template.
  typedef uint32_t Values __attribute__((vector_size(kBytes)));
  typedef uint64_t Shingles __attribute__((vector_size(kBytes)));
};

/// So many vectors of minima and of multipliers fit the registers together.
constexpr size_t kVectorsAtOnce = 7;
constexpr size_t kMostFunctionsAtOnce = kVectorsAtOnce * 8;

}  // namespace

MinHasher::MinHasher(const MinHashing& settings, uint64_t seed)
    : buckets_(settings.buckets),
      hashes_per_bucket_(settings.hashes_per_bucket),
      shingler_(settings.shingle_words, seed) {
  Random random{seed, buckets_, hashes_per_bucket_};
  while (multipliers_.size() < buckets_ * hashes_per_bucket_ || multipliers_.size() % kMostFunctionsAtOnce != 0) {
    multipliers_.push_back(static_cast<uint32_t>(random.next()) | 1);
    offsets_.push_back(static_cast<uint32_t>(random.next()));
  }
}

void MinHasher::append_keys(std::string_view padded_text, Buffer<BucketKey>& keys) {
  minima_.assign(multipliers_.size(), UINT32_MAX);
  bool has_shingle = false;
  for (shingler_.start(padded_text); shingler_.next();) {
    has_shingle = has_shingle || !shingler_.hashes().empty();
    lower_minima(shingler_.hashes());
  }
  if (!has_shingle) return;
  for (size_t bucket = 0; bucket < buckets_; ++bucket) {
    const XXH128_hash_t key =
        XXH3_128bits_withSeed(&minima_[bucket * hashes_per_bucket_], hashes_per_bucket_ * sizeof(uint32_t), bucket);
    keys.push_back({key.high64, key.low64});
  }
}

// The functions take the lower and the upper half of a shingle's hash in turn, so every bucket rests on all 64 bits.
// With 32, a text of one shingle would be linked to one in every four billion others, and a corpus has more pairs.
void MinHasher::lower_minima(std::span<const uint64_t> shingles) {
  simd::with_simd([&]<typename Block> {
    using Vectors = HashVectors<std::is_same_v<Block, simd::PortableBlock> ? 16 : 32>;
    using Values = typename Vectors::Values;
    constexpr size_t kLanes = sizeof(Values) / sizeof(uint32_t);
    for (size_t first = 0; first < minima_.size(); first += kVectorsAtOnce * kLanes) {
      Values multipliers[kVectorsAtOnce];
      Values offsets[kVectorsAtOnce];
      Values minima[kVectorsAtOnce];
      std::memcpy(multipliers, &multipliers_[first], sizeof multipliers);
      std::memcpy(offsets, &offsets_[first], sizeof offsets);
      std::memcpy(minima, &minima_[first], sizeof minima);
      for (const uint64_t shingle : shingles) {
        const auto halves = reinterpret_cast<Values>(typename Vectors::Shingles{} + shingle);
#pragma GCC unroll 7
        for (size_t index = 0; index < kVectorsAtOnce; ++index) {
          const Values values = halves * multipliers[index] + offsets[index];
          const Values least = minima[index];
          minima[index] = values < least ? values : least;
        }
      }
      std::memcpy(&minima_[first], minima, sizeof minima);
    }
  });
}

}  // namespace corpusmill
