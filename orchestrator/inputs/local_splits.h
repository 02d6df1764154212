#pragma once

#include "inputs/input_listing.h"

namespace corpusmill {

/// Looks for the splits of a `datasets` cache or `save_to_disk` folder among the files that `input` has added, from
/// `first` on. It keeps only the `wanted` split, and returns the paths that it has removed. If none is wanted, it keeps
/// all, and warns if they are several.
std::vector<std::string> keep_one_split(const fs::path& input, const std::string& wanted, size_t first,
                                        InputListing& listing);

}  // namespace corpusmill
