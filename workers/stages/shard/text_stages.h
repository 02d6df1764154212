#pragma once

#include "runtime/worker.h"

// Stages that pass a task's documents on as text.

namespace corpusmill {

/// How many documents the task reads, and how many it could keep.
void write_count(Worker& worker);
/// Records in their order, compressed, for a later stage.
void write_text_part(Worker& worker);
/// The first half of the shuffle: records sorted by random keys.
void write_spill(Worker& worker);

}  // namespace corpusmill
