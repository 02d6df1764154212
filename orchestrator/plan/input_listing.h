#pragma once

#include "task/task.h"

namespace corpusmill {

struct InputListing {
  /// In the order of the paths given, and within a folder by name, with numbers in numeric order.
  std::vector<Source> files;
  /// Files in the folders that will not be read.
  std::vector<std::string> left_out;

  uint64_t bytes() const;
};

/// Lists files, and folders with their subfolders. Without a pattern it takes the files named as JSONL or text.
/// Hidden files and the outputs of any run, `output` included, are never input.
InputListing list_input(const std::vector<std::string>& paths, const std::string& pattern, const fs::path& output);

/// `*` and `?` stay within a name, `**` crosses folders, and a pattern without a slash looks at file names only.
bool matches_pattern(std::string_view pattern, std::string_view relative_path);

}  // namespace corpusmill
