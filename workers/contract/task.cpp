#include "contract/task.h"

#include "contract/first_release.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskId, stage, index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFile, path, producer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Task, id, version, settings, sources, inputs, outputs, options,
                                                input_names, output_names)

namespace {

template <typename T>
std::span<const T> files_named(std::span<const T> files, const FileNames& names, std::string_view wanted) {
  for (const auto& [name, count] : names) {
    if (count > files.size()) break;
    if (name == wanted) return files.first(count);
    files = files.subspan(count);
  }
  return {};
}

}  // namespace

std::span<const RunFile> Task::inputs_named(std::string_view name) const {
  return files_named<RunFile>(inputs, input_names, name);
}

std::span<const std::string> Task::outputs_named(std::string_view name) const {
  return files_named<std::string>(outputs, output_names, name);
}

void Task::fill_gaps(const Task& blank) {
  settings.insert(blank.settings.begin(), blank.settings.end());
  options.insert(blank.options.begin(), blank.options.end());
}

void Task::drop_defaults(const Task& blank) {
  corpusmill::drop_defaults(settings, blank.settings);
  corpusmill::drop_defaults(options, blank.options);
}

void drop_defaults(Json& values, const Json& defaults) {
  for (auto value = values.begin(); value != values.end();) {
    const auto fallback = defaults.find(value.key());
    value = fallback != defaults.end() && *fallback == *value ? values.erase(value) : std::next(value);
  }
}

std::optional<Task> Task::read(const fs::path& path) {
  auto task = read_state_as<Task>(path);
  if (!task || task->id.stage.empty() || !task->settings.is_object() || !task->options.is_object()) return std::nullopt;
  first_release::rename_settings(task->settings);
  return task;
}

void Task::write(const fs::path& path) const { write_state(path, *this, /*durable=*/false); }

}  // namespace corpusmill
