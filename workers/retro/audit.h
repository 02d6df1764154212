#pragma once

#include "base/json.h"

namespace corpusmill {

/// Throws, naming the file, unless the blocks, the merged tables and the dataset infos in a work folder agree.
void check_retro_tables(const fs::path& folder);

}  // namespace corpusmill
