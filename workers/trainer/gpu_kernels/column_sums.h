#pragma once

#include "trainer/gpu_kernels/pack.h"

namespace corpusmill::gpu {

/// Each thread sums one pack's columns over one slice of the rows.
CORPUSMILL_DEVICE void run(const SumColumns& k) {
  constexpr int kLoadsAtOnce = 4;
  const int64_t place = (int64_t{block_index()} * thread_count() + thread_index()) * kPack;
  const int64_t step = int64_t{k.slices} * k.width;
  const int64_t end = k.rows * k.width;
  if (place >= step) return;
  Pack sums{};
  for (int64_t at = place; at < end; at += kLoadsAtOnce * step) {
    Pack rows[kLoadsAtOnce];
    CORPUSMILL_UNROLL for (int turn = 0; turn < kLoadsAtOnce; ++turn) {
      rows[turn] = load_if(at + turn * step < end, k.table, at + turn * step);
    }
    CORPUSMILL_UNROLL for (const Pack& row : rows) { CORPUSMILL_EACH(i) sums[i] += row[i]; }
  }
  store(k.sums + place, sums);
}

}  // namespace corpusmill::gpu
