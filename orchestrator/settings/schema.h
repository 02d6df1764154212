#pragma once

#include <string>
#include <vector>

#include "base/json.h"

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
};

/// A setting whose default is the first of its choices.
SettingSpec choice(std::string key, std::vector<std::string> choices, std::string help);

/// The settings `model.*` and `train.*`.
std::vector<SettingSpec> training_specs();

const std::vector<SettingSpec>& schema();
/// Null if there is no such setting. `_` and `-` are the same.
const SettingSpec* find_setting(std::string_view key);

}  // namespace corpusmill
