#pragma once

#include <map>

#include "settings/settings.h"

namespace corpusmill {

/// `input.paths`, with each URL replaced by the file in `output` that it is downloaded to.
std::vector<std::string> local_input_paths(const Settings& settings, const fs::path& output);

/// Fetches each URL that is not whole in `output` yet.
void download_input(const Settings& settings, const fs::path& output);

/// Asks the servers for the sizes of the downloads that are missing, by path.
std::map<std::string, uint64_t> promised_downloads(const Settings& settings, const fs::path& output);

}  // namespace corpusmill
