#include "corpus/wanted_fields.h"

#include <strings.h>

#include <span>

#include "base/strings.h"
#include "corpus/fields.h"
#include "corpus/spelled_values.h"

namespace corpusmill {
namespace {

using Steps = std::span<const FieldPath::Step>;

const std::string* name_of_step(const FieldPath::Step& step) { return std::get_if<std::string>(&step); }

/// How many of the first steps spell `key` when they are joined by dots; 0 if none do.
size_t steps_in_key(std::string_view key, Steps steps) {
  for (size_t count = 0; count < steps.size(); ++count) {
    const std::string* name = name_of_step(steps[count]);
    if (name == nullptr || !leads_through(key, *name)) break;
    if (key.size() == name->size()) return count + 1;
    key.remove_prefix(name->size() + 1);
  }
  return 0;
}

Json value_at(const Json& value, Steps steps);

Json value_in_object(const Json& object, Steps steps) {
  std::string key;
  for (size_t count = 0; count < steps.size(); ++count) {
    const std::string* name = name_of_step(steps[count]);
    if (name == nullptr) break;
    key.append(count > 0 ? "." : "").append(*name);
    const auto member = object.find(key);
    if (member == object.end()) continue;
    if (Json found = value_at(*member, steps.subspan(count + 1)); !is_absent(found)) return found;
  }
  return absent_value();
}

Json value_in_list(const Json& list, Steps steps) {
  if (const int64_t* index = std::get_if<int64_t>(steps.data())) {
    const int64_t place = *index < 0 ? *index + std::ssize(list) : *index;
    if (place < 0 || place >= std::ssize(list)) return absent_value();
    return value_at(list[static_cast<size_t>(place)], steps.subspan(1));
  }
  Json values = Json::array();
  bool has_any = false;
  for (const Json& item : list) {
    Json found = value_at(item, steps);
    has_any = has_any || !is_absent(found);
    values.push_back(is_absent(found) ? Json() : std::move(found));
  }
  return has_any || list.empty() ? values : absent_value();
}

Json value_at(const Json& value, Steps steps) {
  if (steps.empty()) return value;
  if (value.is_object()) return value_in_object(value, steps);
  if (value.is_array()) return value_in_list(value, steps);
  if (value.is_string()) return value_at(spelled_collection(value.get_ref<const std::string&>()), steps);
  return absent_value();
}

}  // namespace

FieldPath FieldPath::dotted(std::string_view names) {
  const std::vector<std::string> parts = split(names, '.');
  return {{parts.begin(), parts.end()}};
}

size_t WantedFields::add(const FieldPath& path) {
  const auto known = std::ranges::find(paths_, path);
  if (known != paths_.end()) return static_cast<size_t>(known - paths_.begin());
  std::string& dotted = dotted_.emplace_back();
  for (const FieldPath::Step& step : path.steps) {
    if (const std::string* name = name_of_step(step)) {
      dotted.append(&step == path.steps.data() ? "" : ".").append(*name);
    }
  }
  paths_.push_back(path);
  return paths_.size() - 1;
}

bool WantedFields::has_key(std::string_view key) const {
  return std::ranges::any_of(
      paths_, [&](const FieldPath& path) { return path.steps.empty() || steps_in_key(key, path.steps) > 0; });
}

std::vector<std::string> WantedFields::spellings_of(std::string_view key) const {
  std::vector<std::string> spellings;
  for (const std::string& name : dotted_) {
    if (name.empty()) spellings.emplace_back(key);
    if (name.size() == key.size() && strncasecmp(name.data(), key.data(), key.size()) == 0) spellings.push_back(name);
  }
  return spellings;
}

bool WantedFields::may_pass(std::string_view key) const {
  return std::ranges::any_of(dotted_, [&](const std::string& names) { return names.find(key) != std::string::npos; });
}

bool WantedFields::may_end_at(std::string_view key) const {
  return std::ranges::any_of(dotted_, [&](const std::string& names) { return names.empty() || names.ends_with(key); });
}

bool WantedFields::covers(std::string_view column) const {
  return std::ranges::any_of(dotted_,
                             [&](const std::string& names) { return names.empty() || leads_through(column, names); });
}

bool WantedFields::enters(std::string_view column) const {
  return std::ranges::any_of(dotted_, [&](const std::string& names) { return leads_through(names, column); });
}

void WantedFields::offer(std::string_view key, Json value, std::vector<Json>& found) const {
  if (found.empty()) found.resize(paths_.size(), absent_value());
  Json* whole = nullptr;
  for (size_t index = 0; index < paths_.size(); ++index) {
    const Steps steps = paths_[index].steps;
    Json& slot = found[index];
    if (steps.empty()) {
      if (is_absent(slot)) slot = Json::object();
      slot[std::string(key)] = value;
      continue;
    }
    const size_t taken = steps_in_key(key, steps);
    // What is nested counts for more than a key with dots, in whichever order they come.
    if (taken == 0 || (taken > 1 && !is_absent(slot))) continue;
    if (taken == steps.size() && whole == nullptr) {
      whole = &slot;
    } else if (Json inner = value_at(value, steps.subspan(taken)); !is_absent(inner)) {
      slot = std::move(inner);
    }
  }
  if (whole != nullptr) *whole = std::move(value);
}

}  // namespace corpusmill
