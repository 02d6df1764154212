#pragma once

#include <functional>

#include "contract/downloads.h"

// Which of a hub dataset's files an address means. The rules for splits are those of Hugging Face's `datasets`.
namespace corpusmill {

/// The dataset's files in a folder, or none if it has no such folder. More files do no harm.
using HubTree = std::function<std::vector<HubFile>(const std::string& folder, bool with_subfolders)>;

struct HubChoice {
  /// Both are empty if a path chose the files.
  std::string config{};
  std::string split{};
  std::vector<HubFile> files{};
  /// Files that were among the chosen ones, but are not of the corpus.
  std::vector<std::string> left_out{};

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(HubChoice, config, split, files, left_out)
};

/// An empty `config` or `split` is the default. Throws a usage error that lists the choices, or says why there are
/// none.
HubChoice choose_split(const std::string& dataset, std::vector<HubConfig> configs, const std::string& config,
                       const std::string& split, const HubTree& tree);

/// `path` is a file, a folder or a wildcard. Throws a usage error if it gives no file.
HubChoice choose_path(const std::string& dataset, const std::string& path, const HubTree& tree);

}  // namespace corpusmill
