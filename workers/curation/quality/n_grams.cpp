#include "curation/quality/n_grams.h"

#include <array>

#include "base/simd.h"
#include "curation/quality/scanning.h"

namespace corpusmill::quality {
namespace {

uint32_t hash_16_bytes(const char* bytes) {
  return simd::PortableBlock::hash(load<uint64_t>(bytes), load<uint64_t>(bytes + 8));
}

uint32_t hash_of_start(std::string_view run) {
  static constexpr std::array<uint64_t, 4> kOnesThenZeros = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
  const char* mask = reinterpret_cast<const char*>(kOnesThenZeros.data()) + 16 - std::min<size_t>(run.size(), 16);
  return simd::PortableBlock::hash(load<uint64_t>(run.data()) & load<uint64_t>(mask),
                                   load<uint64_t>(run.data() + 8) & load<uint64_t>(mask + 8));
}

size_t runs_in(const WordList& words, size_t n) { return words.size() >= n ? words.size() - n + 1 : 0; }

/// Gives `sketch` a power of two of zeros, and returns the mask for an index.
uint32_t clear_sketch(Buffer<uint32_t>& sketch, size_t wanted) {
  sketch.resize(std::bit_ceil(std::clamp<size_t>(wanted, 2, size_t{1} << 24)));
  std::memset(sketch.data(), 0, sketch.bytes().size());
  return static_cast<uint32_t>(sketch.size() - 1);
}

}  // namespace

// A run cannot be more frequent than its start, and collisions only raise the bound.
void NGramCounter::prepare_top(const WordList& words, size_t least_n, size_t greatest_n) {
  const size_t runs = runs_in(words, least_n);
  const uint32_t mask = clear_sketch(sketch_, std::min<size_t>(4 * runs, 4096 + runs / 64));
  bounds_.resize(runs);
  for (size_t first = 0; first < runs; ++first) {
    bounds_[first] = hash_of_start(words.run(first, least_n)) & mask;
    ++sketch_[bounds_[first]];
  }
  uint64_t ceiling = 0;
  for (size_t first = 0; first < runs; ++first) {
    bounds_[first] = sketch_[bounds_[first]];
    const size_t bytes = words.run(first, std::min(greatest_n, words.size() - first)).size();
    ceiling = std::max<uint64_t>(ceiling, bounds_[first] * (bytes + greatest_n - 1));
  }
  ceiling_ = ceiling;
}

uint64_t NGramCounter::top(const WordList& words, size_t n, uint64_t harmless) {
  if (ceiling_ <= harmless) return 0;
  const size_t runs = runs_in(words, n);
  for (size_t first = 0; first < runs; ++first) {
    const std::string_view run = words.run(first, n);
    if (bounds_[first] * (run.size() + n - 1) > harmless && bounds_[first] * (length_of(run) + n - 1) > harmless) {
      return exact_top(words, n);
    }
  }
  return 0;
}

uint64_t NGramCounter::exact_top(const WordList& words, size_t n) {
  const size_t runs = runs_in(words, n);
  seen_.reset(runs);
  SeenTable::Entry best{};
  for (size_t first = 0; first < runs; ++first) {
    const std::string_view run = words.run(first, n);
    // Here `ab c` differs from `a bc`.
    uint64_t sizes = 0;
    for (size_t word = 0; word < n; ++word) sizes = (sizes + words[first + word].size()) * 0x9e3779b97f4a7c15;
    const auto is_same = [&](const SeenTable::Entry& known) {
      for (size_t word = 0; word < n; ++word) {
        if (words[known.place + word].size() != words[first + word].size()) return false;
      }
      return words.run(known.place, n) == run;
    };
    SeenTable::Entry& entry = seen_.find(XXH3_64bits(run.data(), run.size()) ^ sizes >> 32, first, is_same);
    ++entry.amount;
    if (entry.amount > best.amount || (entry.amount == best.amount && entry.place < best.place)) best = entry;
  }
  return best.amount * (length_of(words.run(best.place, n)) + n - 1);
}

void NGramCounter::prepare_duplicated(const WordList& words, size_t least_n) {
  const size_t runs = runs_in(words, least_n);
  // Where letters take several bytes, 16 of them say little.
  const bool has_long_words = words.joined().size() > 6 * words.size();
  prefix_size_ = has_long_words ? 32 : 16;
  // A cell has 16 bits that say "seen", and 16 that say "seen again".
  const uint32_t mask = clear_sketch(sketch_, 2 * runs);
  const auto bit_of = [](uint32_t hash) { return uint32_t{1} << (hash >> 28); };
  suspects_.resize(runs);
  for (size_t first = 0; first < runs; ++first) {
    const char* start = words[first].data();
    const uint32_t hash = hash_16_bytes(start) + (has_long_words ? 3 * hash_16_bytes(start + 16) : 0);
    uint32_t& cell = sketch_[hash & mask];
    cell |= bit_of(hash) | (cell & bit_of(hash)) << 16;
    suspects_[first] = hash;
  }
  size_t kept = 0;
  for (size_t first = 0; first < runs; ++first) {
    const uint32_t hash = suspects_[first];
    const auto is_repeated = static_cast<uint32_t>((sketch_[hash & mask] >> 16 & bit_of(hash)) != 0);
    suspects_[kept] = static_cast<uint32_t>(2 * first) + is_repeated;
    kept += is_repeated | static_cast<uint32_t>(words.run(first, least_n).size() < prefix_size_);
  }
  suspects_.resize(kept);
}

uint64_t NGramCounter::duplicated(const WordList& words, size_t n) {
  const size_t runs = runs_in(words, n);
  // Most suspects are so only because their run was short, and a longer run clears them.
  firsts_.clear();
  uint32_t* out = firsts_.spare(suspects_.size());
  for (const uint32_t suspect : suspects_) {
    const uint32_t first = suspect / 2;
    if (first >= runs) break;
    *out = first;
    out += suspect % 2 | static_cast<uint32_t>(words.run(first, n).size() < prefix_size_);
  }
  firsts_.end_at(out);
  seen_.reset(firsts_.size());
  uint64_t total = 0;
  size_t resume = 0;
  for (size_t index = 0; index < firsts_.size(); ++index) {
    if (seen_.is_large() && index + 16 < firsts_.size()) seen_.expect(words.run(firsts_[index + 16], n));
    const uint32_t first = firsts_[index];
    const std::string_view run = words.run(first, n);
    if (first < resume || !seen_.is_repeat(words.joined(), run)) continue;
    total += length_of(run);
    resume = first + n;
  }
  return total;
}

}  // namespace corpusmill::quality
