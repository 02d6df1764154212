#pragma once

#include "runtime/worker.h"

// The `tokenize` stage of each recipe.

namespace corpusmill {

void write_token_shards(Worker& worker);
void write_indexed_dataset(Worker& worker);
void write_packed_chunks(Worker& worker);
void write_flat_tokens(Worker& worker);

}  // namespace corpusmill
