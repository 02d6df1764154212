#pragma once

#include <vector>

#include "base/json.h"

namespace corpusmill {

/// Asks the `shard` worker about any number of files, and returns the items under `key` in its answers.
std::vector<Json> ask_about_files(const std::vector<std::string>& paths, Json question, std::string_view key);

}  // namespace corpusmill
