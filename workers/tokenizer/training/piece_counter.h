#pragma once

#include "task/worker.h"
#include "tokenizer/hplt_definition.h"
#include "tokenizer/training/word_counts.h"

namespace corpusmill {

/// Counts the pieces of a task's train shards within `tokenizer.memory_mb`. The result, even if it had to be pruned,
/// is the same for any number of threads.
WordCounts count_pieces(Worker& worker, const hplt::Variant& variant);

}  // namespace corpusmill
