#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace corpusmill {

/// Checked values by dotted key: what one file or command line sets.
class SettingsLayer {
 public:
  /// Keys may be nested or dotted. Relative paths start at the file's folder.
  static SettingsLayer from_file(const fs::path& path);

  /// Throws a usage error that names `origin` if the key is unknown or the value does not fit.
  void set(std::string_view key, Json value, std::string_view origin, const fs::path& base = fs::current_path());
  /// From the command line, where strings need no quotes.
  void set_text(std::string_view key, const std::string& text, std::string_view origin);
  void merge(const SettingsLayer& later) { values_.update(later.values_); }

  const Json& values() const { return values_; }

 private:
  void set_nested(const std::string& prefix, const Json& object, const fs::path& file);

  Json values_ = Json::object();
};

/// A value for every setting.
class Settings {
 public:
  Settings();
  /// For a new run. Later wins: defaults, recipe, model, site, `given`.
  static Settings resolve(const SettingsLayer& given);
  /// What a run stored; settings added since then get their defaults.
  static Settings restore(const Json& stored);

  /// Applies `given`, after the model or site that it names.
  void apply(const SettingsLayer& given);

  std::string text(std::string_view key) const { return values_.at(key); }
  uint64_t number(std::string_view key) const { return values_.at(key); }
  double real(std::string_view key) const { return values_.at(key); }
  bool flag(std::string_view key) const { return values_.at(key); }
  std::vector<std::string> list(std::string_view key) const { return values_.at(key); }
  /// These settings, for a task. A key that ends in a dot stands for all that start with it.
  Json pick(std::initializer_list<std::string_view> keys) const;

  const Json& values() const { return values_; }

 private:
  /// Takes back what the file that `key` names has set, if it can still be read.
  void forget(std::string_view key, std::string_view folder);

  Json values_ = Json::object();
};

}  // namespace corpusmill
