#pragma once

#include <map>
#include <string>
#include <vector>

namespace corpusmill {

/// The splits that Hugging Face's `datasets` sees in the names of a dataset's files. Each has the places of its files
/// in `paths`, in reading order. A file may be in several splits, or in none.
std::map<std::string, std::vector<size_t>> splits_by_name(const std::vector<std::string>& paths);

}  // namespace corpusmill
