#include "contract/fields.h"

#include "contract/first_release.h"

namespace corpusmill {
namespace {

void take_files(const Fields::Files& field, std::vector<RunFile> files, const fs::path& root) {
  for (RunFile& file : files) file.path = root / file.path;
  if (field.many != nullptr) {
    *field.many = std::move(files);
  } else if (!files.empty()) {
    *field.one = std::move(files.front());
  }
}

}  // namespace

Json Fields::to_json() const {
  Json json = Json::object();
  for (const Value& value : values) json[value.setting.key] = value.get();
  return json;
}

void Fields::from_json(const Json& given) const {
  for (const Value& value : values) {
    if (const auto found = given.find(value.setting.key); found != given.end()) value.set(*found);
  }
}

Task Fields::to_task(const Fields* defaults) const {
  Task task;
  for (size_t place = 0; place < values.size(); ++place) {
    const Value& value = values[place];
    if (defaults != nullptr && value.are_equal(value.member, defaults->values[place].member)) continue;
    (value.is_in_fingerprint ? task.settings : task.options)[value.setting.key] = value.get();
  }
  if (sources != nullptr) task.sources = *sources;
  for (const Files& field : inputs) {
    if (field.all().empty()) continue;
    task.input_names.emplace_back(field.name, field.all().size());
    task.inputs.insert(task.inputs.end(), field.all().begin(), field.all().end());
  }
  for (const Files& field : outputs) {
    if (field.all().empty()) continue;
    task.output_names.emplace_back(field.name, field.all().size());
    for (const RunFile& file : field.all()) task.outputs.push_back(file.path);
  }
  return task;
}

void Fields::from_task(const Task& task, const fs::path& root) const {
  for (const Value& value : values) {
    const Json& given = value.is_in_fingerprint ? task.settings : task.options;
    if (const auto found = given.find(value.setting.key); found != given.end()) value.set(*found);
  }
  if (sources != nullptr) *sources = task.sources;
  const Task named = first_release::with_named_files(task, *this);
  for (const Files& field : inputs) {
    const std::span<const RunFile> files = named.inputs_named(field.name);
    take_files(field, {files.begin(), files.end()}, root);
  }
  for (const Files& field : outputs) {
    std::vector<RunFile> files;
    for (const std::string& path : named.outputs_named(field.name)) files.push_back({path, task.id});
    take_files(field, std::move(files), root);
  }
}

std::vector<fs::path> paths_of(std::span<const RunFile> files) {
  std::vector<fs::path> paths;
  for (const RunFile& file : files) paths.emplace_back(file.path);
  return paths;
}

}  // namespace corpusmill
