#include "trainer/gpu/micro_batch.h"

namespace corpusmill::gpu {

size_t fit_micro_batch(Learner& learner, const Card& card, const Schedule& schedule, size_t vocabulary_size,
                       size_t most) {
  // Real batches vary, the cache fragments, and NCCL takes memory of its own.
  const auto margin = card.reserve(card.memory().free / 12);
  constexpr double kMostLabels = 0.35;
  // A token takes the most memory in the longest sequences.
  const uint32_t length = schedule.longest_length();
  for (size_t size = most;; size /= 2) {
    const size_t rows = schedule.rows_in_pass(size, length);
    const Examples trial = random_examples(std::vector(rows, length), vocabulary_size, kMostLabels, Random{size});
    try {
      learner.add_gradients({trial}, 0, 1);
      learner.parameters().gradients().zero_();
      return size;
    } catch (const c10::OutOfMemoryError&) {
      if (rows > 1) continue;
      throw Error(Cause::usage,
                  "one sequence of {} tokens does not fit the memory of {}. Choose a smaller --model or "
                  "train.sequence_length",
                  length, card.name());
    }
  }
}

}  // namespace corpusmill::gpu
