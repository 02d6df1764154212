#pragma once

#include "trainer/gpu_kernels/norm.h"

namespace corpusmill::gpu {

/// `at` is the index of the pack's first element.
CORPUSMILL_DEVICE void drop(Pack& pack, Dropout dropout, int64_t at) {
  if (dropout.threshold == 0) return;
  const float gain = 65536 * quick_inverse(static_cast<float>(65536 - dropout.threshold));
  uint64_t bits = 0;
  CORPUSMILL_EACH(i) {
    // SplitMix64, of which each element takes 16 bits.
    if (i % 4 == 0) {
      bits = dropout.seed + static_cast<uint64_t>(at + i) * 0x9e3779b97f4a7c15;
      bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
      bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
      bits ^= bits >> 31;
    }
    pack[i] *= (bits >> (i % 4 * 16) & 0xFFFF) < dropout.threshold ? 0 : gain;
  }
}

CORPUSMILL_DEVICE void run(const AddBranch& k) {
  const bool has_columns = own_column() < k.width;
  const int64_t at = int64_t{block_index()} * k.width + own_column();
  Pack row = load_if(has_columns, k.branch, at);
  const Pack stream = load_if(has_columns, k.stream, at);
  const Moments of_branch = k.normalises_branch ? normalise(row, k.width, k.epsilon) : Moments{};
  if (has_columns && k.gain != nullptr) {
    const Pack gain = load(k.gain + own_column());
    const Pack shift = load(k.shift + own_column());
    CORPUSMILL_EACH(i) row[i] = row[i] * gain[i] + shift[i];
  }
  drop(row, k.dropout, at);
  CORPUSMILL_EACH(i) row[i] += stream[i];
  store_if(has_columns, k.sum, at, row);
  const Moments of_sum = k.sum != nullptr ? normalise(row, k.width, k.epsilon) : Moments{};
  store_if(has_columns, k.out, at, row);
  if (thread_index() == 0) k.statistics[block_index()] = {of_branch.mean, of_branch.scale, of_sum.scale, 0};
}

CORPUSMILL_DEVICE void run(const AddBranchBackward& k) {
  const bool has_columns = own_column() < k.width;
  Pack sums[3] = {};
  for (int64_t row = block_index(); row < k.rows; row += block_count()) {
    const int64_t at = row * k.width + own_column();
    // Everything is asked for before the first barrier, so that the loads overlap.
    Pack gradient = load_if(has_columns, k.d_out, at);
    const Pack out = load_if(has_columns, k.out, at);
    const Pack d_sum = load_if(has_columns, k.d_sum, at);
    Pack branch = load_if(has_columns, k.branch, at);
    const RowStatistics statistics = k.statistics[row];

    if (k.out != nullptr) normalise_backward(gradient, out, statistics.sum_scale, k.width);
    CORPUSMILL_EACH(i) gradient[i] += d_sum[i];
    store_if(has_columns, k.d_stream, at, gradient);
    drop(gradient, k.dropout, at);
    if (k.branch != nullptr) {
      apply({statistics.branch_mean, statistics.branch_scale}, k.width, branch);
      if (has_columns && k.gain != nullptr) {
        const Pack gain = load(k.gain + own_column());
        CORPUSMILL_EACH(i) {
          sums[0][i] += gradient[i] * branch[i];
          sums[1][i] += gradient[i];
          gradient[i] *= gain[i];
        }
      }
      normalise_backward(gradient, branch, statistics.branch_scale, k.width);
    }
    CORPUSMILL_EACH(i) sums[2][i] += gradient[i];
    store_if(has_columns, k.d_branch, at, gradient);
  }
  CORPUSMILL_UNROLL for (int kind = 0; kind < 3; ++kind) {
    store_if(has_columns, k.column_sums, (int64_t{block_index()} * 3 + kind) * k.width + own_column(), sums[kind]);
  }
}

}  // namespace corpusmill::gpu
