#pragma once

#include "runtime/worker.h"
#include "tokenizer/training/word_counts.h"

// These count the pieces of a task's train shards within `tokenizer.memory_mb`. The result, even if it had to be
// pruned, is the same for any number of threads.
namespace corpusmill {

WordCounts count_word_piece_pieces(Worker& worker);
WordCounts count_byte_level_pieces(Worker& worker);

}  // namespace corpusmill
