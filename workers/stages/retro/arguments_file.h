#pragma once

#include "retro/database.h"
#include "runtime/worker.h"

namespace corpusmill {

/// Writes `args.json`, and the tokenizers in the files that Megatron opens.
void write_arguments_file(Worker& worker, const std::vector<DatasetInfo>& infos);

}  // namespace corpusmill
