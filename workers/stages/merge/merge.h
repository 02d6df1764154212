#pragma once

#include "runtime/worker.h"

// Stages that join what parallel tasks wrote.

namespace corpusmill {

/// Cuts the lines of all text parts into shards of equal counts, and writes the task's share of them.
void merge_json_lines(Worker& worker);
void merge_indexed_datasets(Worker& worker);
void merge_flat_tokens(Worker& worker);
/// Fails if the packing tasks wrote no chunk between them.
void tally_chunks(Worker& worker);

}  // namespace corpusmill
