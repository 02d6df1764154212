#pragma once

#include <functional>

#include "trainer/gpu_kernels/arguments.h"

// Runs a GPU kernel's threads on a CPU, one block after another, so that tests need no GPU.
//
// Each thread is a coroutine. A warp runs on until it reaches the block's barrier, and every other block runs its
// threads backwards, so a missing barrier gives wrong results here too.
namespace corpusmill::gpu {

/// 32 as on NVIDIA's cards, which is the default, or 64 as on AMD's.
void set_emulated_warp_width(int width);
/// Throws if the threads of a block do not all reach the same barriers, which would hang a GPU.
void emulate(Grid grid, const std::function<void()>& body);

// For `body`.
int thread_index();
int thread_count();
int block_index();
int block_count();
int warp_width();
void sync_block();
/// The `value` of the thread whose index is ours xor `lanes`.
float shuffle_xor(float value, int lanes);

}  // namespace corpusmill::gpu
