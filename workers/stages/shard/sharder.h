#pragma once

#include "runtime/worker.h"

namespace corpusmill {

/// The `shard` stage: every kept document of the task's sources goes to one train shard or to validation.
void write_shards(Worker& worker);

}  // namespace corpusmill
