#pragma once

#include <vector>

#include "base/error.h"

namespace corpusmill {

/// A folder's entries in reading order: as its Hugging Face or OSCAR lists say, and otherwise by name.
struct FolderOrder {
  std::vector<std::string> names;
  /// What a saved dataset holds besides its data.
  std::vector<std::string> not_corpus{};
  std::vector<std::string> warnings{};

  static FolderOrder of(const fs::path& folder);
};

}  // namespace corpusmill
