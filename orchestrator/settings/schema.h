#pragma once

#include <string>
#include <vector>

#include "contract/fields.h"

namespace corpusmill {

/// One setting. Its type is that of its default, unless that is null.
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
  Json::value_t optional_type = Json::value_t::null;

  /// A value of the type that a user may give.
  Json example() const { return fallback.is_null() ? Json(optional_type) : fallback; }
};

/// The settings that the contracts of the stages and filters declare, and those that only the scheduler reads.
const std::vector<SettingSpec>& schema();
/// Null if there is no such setting. `_` and `-` are the same.
const SettingSpec* find_setting(std::string_view key);

}  // namespace corpusmill
