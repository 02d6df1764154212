#pragma once

#include <array>
#include <bit>
#include <span>
#include <string_view>
#include <utility>

#include "base/simd.h"

namespace corpusmill {

/// The most chunks that `for_each_chunk_window` passes at once.
constexpr size_t kWindowChunks = 256 + simd::kBlock;

/// Cuts a text into chunks, which a tokenizer must be able to encode one by one. `cuts_in(bytes, bytes_left)` is called
/// for each block in turn, and gives a bit for each byte that starts a chunk. `visit(bounds)` gets the chunks some
/// hundreds at a time: chunk i is [bounds[i], bounds[i + 1]).
template <typename Cuts, typename Visit>
void for_each_chunk_window(std::string_view text, Cuts cuts_in, Visit visit) {
  std::array<uint32_t, kWindowChunks + 16> bounds;
  bounds[0] = 0;
  size_t count = 0;
  for (size_t offset = 0; offset < text.size(); offset += simd::kBlock) {
    uint64_t cuts =
        cuts_in(&text[offset], text.size() - offset) & simd::within(text.size() - offset) & ~uint64_t{offset == 0};
    uint32_t* out = &bounds[count + 1];
    count += static_cast<size_t>(std::popcount(cuts));
    // Writing in fixed groups, past the last cut if need be, spares a branch that cannot be predicted.
    const auto write = [&](int group) {
#pragma GCC unroll 16
      for (int i = 0; i < group; ++i, cuts &= cuts - 1) {
        *out++ = static_cast<uint32_t>(offset) + static_cast<uint32_t>(std::countr_zero(cuts));
      }
    };
    write(16);
    while (cuts != 0) write(8);
    if (count < kWindowChunks - simd::kBlock) continue;
    visit(std::span<const uint32_t>(bounds.data(), count + 1));
    bounds[0] = bounds[count];
    count = 0;
  }
  if (text.empty()) return;
  bounds[++count] = static_cast<uint32_t>(text.size());
  visit(std::span<const uint32_t>(bounds.data(), count + 1));
}

/// Tells, for each byte of a block, whether the byte `kDistance` before it had a bit set.
template <int kDistance = 1>
class LookBehind {
 public:
  uint64_t operator()(uint64_t bits) { return bits << kDistance | std::exchange(last_, bits) >> (64 - kDistance); }

 private:
  uint64_t last_ = 0;
};

/// Tells, for each byte of a block, whether it follows a literal ▁ (E2 96 81).
class AfterSpaceMark {
 public:
  template <typename Block>
  uint64_t operator()(const Block& block) {
    return after_96_(block.equal('\x96')) & after_81_(block.equal('\x81'));
  }

 private:
  LookBehind<2> after_96_;
  LookBehind<> after_81_;
};

}  // namespace corpusmill
