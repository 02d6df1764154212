#pragma once

#include <map>
#include <vector>

#include "base/json.h"

namespace corpusmill {

/// A whole checkpoint, as the scheduler needs to know it: a folder `step_<n>` with a `state.json`.
struct CheckpointFolder {
  fs::path path;
  uint64_t step = 0;
  /// The digest of the training task that wrote it.
  std::string fingerprint;

  /// Oldest first. Anything else in `parent` is not ours.
  static std::vector<CheckpointFolder> list(const fs::path& parent);
  static std::string name_for(uint64_t step) { return fmt::format("step_{:06}", step); }
  /// The names and checksums of its files, other than `kState`.
  std::map<std::string, std::string> contents() const;
  /// Deletes the files that we wrote, and the folder unless the user has put more in it.
  void remove() const;

  static constexpr std::string_view kState = "state.json";
  static constexpr std::string_view kWeights = "model.safetensors";
  static constexpr std::string_view kOptimizer = "optimizer.safetensors";
  static constexpr std::string_view kMetrics = "metrics.jsonl";
};

}  // namespace corpusmill
