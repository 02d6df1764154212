#pragma once

#include "task/json.h"

namespace corpusmill {

/// Throws, naming the file, unless the blocks, the merged tables and the dataset infos in a work folder agree.
void check_retro_tables(const fs::path& folder);

/// What `corpusmill inspect` shows of a work folder or of one of its HDF5 files.
Json inspect_retro(const Json& question);

}  // namespace corpusmill
