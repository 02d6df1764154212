#pragma once

#include <string>
#include <vector>

#include "contract/fields.h"

namespace corpusmill {

/// One setting. Its type is that of its default.
struct SettingSpec {
  enum class Kind : uint8_t { plain, time, path, path_or_hub_name };

  std::string key;
  Json fallback;
  std::string help;
  double min = 0;
  double max = 1e15;
  std::vector<std::string> choices{};
  Kind kind = Kind::plain;
  /// A run on this machine has no use for it.
  bool needs_slurm = false;
  Names names = Names::nothing;
};

/// The settings that the contracts of the stages and filters declare, and those that only the scheduler reads.
const std::vector<SettingSpec>& schema();
/// Null if there is no such setting. `_` and `-` are the same.
const SettingSpec* find_setting(std::string_view key);

}  // namespace corpusmill
