#include "settings/settings.h"

#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>

#include "settings/duration.h"
#include "settings/schema.h"
#include "system/installation.h"
#include "system/text.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

const SettingSpec& spec_for(std::string_view key, std::string_view origin) {
  if (const SettingSpec* spec = find_setting(key)) return *spec;
  std::vector<std::string> keys;
  for (const SettingSpec& spec : schema()) keys.push_back(spec.key);
  throw Error(Cause::usage, "{}: there is no setting {}.{} `corpusmill settings` lists them", origin, key,
              suggestion(key, keys));
}

/// Brings `value` to the setting's type if it can. Returns what the value should have been, or nothing if it fits.
std::string conform(const SettingSpec& spec, Json& value) {
  if (spec.fallback.is_boolean()) return value.is_boolean() ? "" : "true or false";
  if (spec.fallback.is_number()) {
    const bool whole = spec.fallback.is_number_integer();
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < spec.min || number > spec.max || (whole && number != std::floor(number))) {
      return fmt::format("a {}number from {} to {}", whole ? "whole " : "", spec.min, spec.max);
    }
    value = whole ? Json(static_cast<uint64_t>(number)) : Json(number);
    return "";
  }
  if (spec.fallback.is_array()) {
    if (value.is_string()) value = Json::array({value});
    return value.is_array() && std::ranges::all_of(value, &Json::is_string) ? "" : "a list of strings";
  }
  if (spec.kind == SettingSpec::Kind::time) {
    const auto minutes = parse_minutes(value.is_string() ? value.get<std::string>() : value.dump());
    if (minutes) value = time_text(*minutes);
    return minutes ? "" : "a time such as 90 (minutes), 04:00:00 or 2-00:00:00";
  }
  if (!value.is_string()) return "a string";
  const bool allowed = spec.choices.empty() || std::ranges::count(spec.choices, value.get<std::string>()) > 0;
  return allowed ? "" : fmt::format("one of {}", fmt::join(spec.choices, ", "));
}

void make_absolute(Json& value, const fs::path& base) {
  if (value.is_array()) {
    for (Json& item : value) make_absolute(item, base);
  } else if (const std::string path = value; !path.empty() && !is_url(path)) {
    // Only the folders are resolved: a link's own name may be what tells its format.
    const fs::path full = base / path;
    const bool named = full.has_filename() && full.filename() != "." && full.filename() != "..";
    value = (named ? fs::weakly_canonical(full.parent_path()) / full.filename() : fs::weakly_canonical(full)).string();
  }
}

/// "gpt2" or "openai-community/gpt2", unless that is a file or folder here, or is named like a file.
bool is_hub_name(const std::string& text, const fs::path& base) {
  const auto is_word = [](const std::string& part) {
    return !part.empty() && part.front() != '.' && std::ranges::all_of(part, [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
    });
  };
  const std::vector<std::string> parts = split(text, '/');
  return parts.size() <= 2 && std::ranges::all_of(parts, is_word) && !fs::exists(base / text) &&
         !text.ends_with(".json") && !text.ends_with(".txt") && !text.ends_with(".model");
}

/// A file, or a name in the user's or our `folder`.
fs::path find_config(std::string_view folder, const std::string& name) {
  std::vector<std::string> known;
  for (const fs::path& home : {user_files() / folder, shared_files() / "configs" / folder}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(home, absent)) {
      if (entry.path().filename() == name + ".json") return entry.path();
      known.push_back(entry.path().stem());
    }
  }
  if (fs::is_regular_file(name)) return fs::absolute(name);
  std::ranges::sort(known);
  throw Error(Cause::usage, "{} is neither a file nor one of the {}: {}.{}", name, folder, fmt::join(known, ", "),
              suggestion(name, known));
}

}  // namespace

SettingsLayer SettingsLayer::from_file(const fs::path& path) {
  const Json object = read_user_json(path);
  if (!object.is_object()) throw Error(Cause::usage, "{} must hold one JSON object of settings", path.string());
  SettingsLayer layer;
  layer.set_nested("", object, path);
  return layer;
}

void SettingsLayer::set_nested(const std::string& prefix, const Json& object, const fs::path& file) {
  for (const auto& [name, value] : object.items()) {
    const std::string key = prefix + name;
    if (value.is_object() && find_setting(key) == nullptr) {
      set_nested(key + ".", value, file);
    } else if (key != "vocab_size") {
      // A model's config.json is a settings file too. Its vocabulary is always the tokenizer's.
      const bool of_model = find_setting(key) == nullptr && find_setting("model." + key) != nullptr;
      set(of_model ? "model." + key : key, value, file.string(), fs::absolute(file).parent_path());
    }
  }
}

void SettingsLayer::set(std::string_view key, Json value, std::string_view origin, const fs::path& base) {
  const SettingSpec& spec = spec_for(key, origin);
  const std::string given = to_text(value);
  if (const std::string wanted = conform(spec, value); !wanted.empty()) {
    throw Error(Cause::usage, "{}: {} must be {}, not {}", origin, spec.key, wanted, given);
  }
  if (spec.kind == SettingSpec::Kind::path ||
      (spec.kind == SettingSpec::Kind::path_or_hub_name && !is_hub_name(value, base))) {
    make_absolute(value, base);
  }
  if (!is_utf8(value)) throw Error(Cause::usage, "{}: {} is not valid UTF-8. Rename it", origin, to_text(value));
  // Megatron wants these prefixes as they were given, so their folder is kept beside them.
  if (spec.key == "retro.data_path" && !value.empty() && !values_.contains("retro.data_folder")) {
    set("retro.data_folder", ".", origin, base);
  }
  values_[spec.key] = std::move(value);
}

void SettingsLayer::set_text(std::string_view key, const std::string& text, std::string_view origin) {
  const Json& fallback = spec_for(key, origin).fallback;
  Json value = is_too_deep(text) ? Json(text) : Json::parse(text, nullptr, /*allow_exceptions=*/false);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);  // JSON has no ".5"
  if (fallback.is_number() && !value.is_number() && !text.empty() && *end == '\0' && std::isfinite(number)) {
    value = number;
  }
  if (value.is_discarded() || fallback.is_string() || (fallback.is_array() && !value.is_array())) value = text;
  set(key, std::move(value), origin);
}

Settings::Settings() {
  for (const SettingSpec& spec : schema()) values_[spec.key] = spec.fallback;
}

Settings Settings::resolve(const SettingsLayer& given) {
  Settings settings;
  for (const auto& [key, variable] :
       {std::pair("site.account", "SBATCH_ACCOUNT"), std::pair("site.partition", "SBATCH_PARTITION"),
        std::pair("site.qos", "SBATCH_QOS")}) {
    if (const char* value = std::getenv(variable)) settings.values_[key] = value;
  }
  const fs::path own_site = user_files() / "site.json";
  SettingsLayer chosen;
  chosen.set("recipe", settings.text("recipe"), "defaults");
  chosen.set("site.name", fs::exists(own_site) ? own_site.string() : "generic", "defaults");
  chosen.merge(given);
  settings.apply(chosen);
  return settings;
}

Settings Settings::restore(const Json& stored) {
  Settings settings;
  settings.values_.update(stored);
  return settings;
}

void Settings::apply(const SettingsLayer& given) {
  const auto named_in = [](const SettingsLayer& layer, std::string_view key, std::string_view folder) {
    return layer.values().contains(key) ? SettingsLayer::from_file(find_config(folder, layer.values()[key]))
                                        : SettingsLayer();
  };
  if (given.values().contains("recipe")) forget("recipe", "recipes");
  if (given.values().contains("model.name")) forget("model.name", "models");
  if (given.values().contains("site.name")) forget("site.name", "sites");
  const SettingsLayer recipe = named_in(given, "recipe", "recipes");
  SettingsLayer user = named_in(given, "site.name", "sites");
  user.merge(given);
  values_.update(recipe.values());
  values_.update(named_in(user.values().contains("model.name") ? user : recipe, "model.name", "models").values());
  values_.update(user.values());
}

void Settings::forget(std::string_view key, std::string_view folder) {
  SettingsLayer old;
  try {
    old = SettingsLayer::from_file(find_config(folder, text(key)));
  } catch (const Error&) {
    return;
  }
  for (const auto& [name, value] : old.values().items()) {
    if (values_.at(name) == value) values_[name] = find_setting(name)->fallback;
  }
}

Json Settings::pick(std::initializer_list<std::string_view> keys) const {
  Json picked = Json::object();
  for (const std::string_view key : keys) {
    if (!key.ends_with('.')) {
      picked[key] = values_.at(key);
      continue;
    }
    for (const auto& [name, value] : values_.items()) {
      if (name.starts_with(key)) picked[name] = value;
    }
  }
  return picked;
}

}  // namespace corpusmill
