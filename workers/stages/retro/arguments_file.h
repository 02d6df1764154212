#pragma once

#include "retro/database.h"
#include "stages/retro/stages.h"

namespace corpusmill {

/// Writes `args.json`, and the tokenizers in the files that Megatron opens.
void write_arguments_file(Worker& worker, const WriteRetroDatabase& task, const std::vector<DatasetInfo>& infos);

}  // namespace corpusmill
