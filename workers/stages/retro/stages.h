#pragma once

#include "runtime/worker.h"

namespace corpusmill {

/// retro-chunks: task i of K writes every K-th block, and a list of them.
void write_blocks(Worker& worker);
/// retro-merge: the merged tables, and the files that describe the database.
void write_database(Worker& worker);

}  // namespace corpusmill
