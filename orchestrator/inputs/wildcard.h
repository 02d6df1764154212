#pragma once

#include <vector>

#include "base/error.h"

namespace corpusmill {

/// `*` and `?` stay within a name, `**` crosses folders, and `{a,b}` gives alternatives.
bool matches_pattern(std::string_view pattern, std::string_view relative_path);

/// The folder above a path's first wildcard, and the rest, which is empty if there is no wildcard.
std::pair<fs::path, std::string> split_wildcard(const fs::path& path);

/// The files and folders that match a pattern without `**`, with numbers in numeric order.
std::vector<fs::path> expand_wildcard(const fs::path& folder, const std::string& pattern);

/// Orders "part_2" before "part_10".
bool is_before_by_number(const std::string& left, const std::string& right);

}  // namespace corpusmill
