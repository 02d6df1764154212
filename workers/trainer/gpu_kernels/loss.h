#pragma once

#include "trainer/gpu_kernels/pack.h"

namespace corpusmill::gpu {

/// The row is read twice, and the second time it is still in the cache.
CORPUSMILL_DEVICE void run(const Loss& k) {
  const int64_t start = int64_t{block_index()} * k.padded;
  const auto label = static_cast<int>(k.labels[block_index()]);
  const float right = widen(k.logits[start + label]);
  const int step = thread_count() * kPack;

  float own_most = -INFINITY;
  float own_sum = 0;
  float rivals = 0;  // of equal logits, the first is the guess
  for (int column = thread_index() * kPack; column < k.width; column += step) {
    Pack logits = load(k.logits + start + column);
    float most = own_most;
    CORPUSMILL_EACH(i) {
      if (column + i >= k.width) logits[i] = -INFINITY;
      most = fmaxf(most, logits[i]);
      if (logits[i] == right && column + i < label) rivals = 1;
    }
    own_sum *= quick_exp(own_most - most);
    CORPUSMILL_EACH(i) own_sum += quick_exp(logits[i] - most);
    own_most = most;
  }
  const float most = over_block(own_most, Larger());
  float sums[2] = {own_sum * quick_exp(own_most - most), rivals};
  reduce_block(sums, Plus());
  if (thread_index() == 0) {
    k.results[2 * int64_t{block_index()}] = most - right + logf(sums[0]);
    k.results[2 * int64_t{block_index()} + 1] = right == most && sums[1] == 0 ? 1 : 0;
  }

  const float share = 1 / sums[0];
  for (int column = thread_index() * kPack; k.d_logits != nullptr && column < k.padded; column += step) {
    Pack pack = load(k.logits + start + column);
    CORPUSMILL_EACH(i) {
      const float probability = column + i < k.width ? quick_exp(pack[i] - most) * share : 0;
      pack[i] = (column + i == label ? probability - 1 : probability) * k.gradient_scale;
    }
    store(k.d_logits + start + column, pack);
  }
}

}  // namespace corpusmill::gpu
