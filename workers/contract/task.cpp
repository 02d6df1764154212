#include "contract/task.h"

#include "base/checksum.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskId, stage, index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Input, path, producer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, id, settings, sources, inputs, outputs, options)

Json task_to_json(const Task& task) { return task; }
Task task_from_json(const Json& json) { return json.get<Task>(); }

Fingerprint Fingerprint::planned(const Task& task) {
  Checksum sources;
  for (const Source& source : task.sources) {
    sources.add_field(source.name);
    sources.add_field(fmt::format("{} {} {} {}", source.size, source.modified_ns, source.begin, source.end));
  }
  Checksum layout;
  for (const Input& input : task.inputs) layout.add_field(input.path);
  for (const std::string& output : task.outputs) layout.add_field(output);
  return {.settings = task.settings, .sources = sources.hex(), .layout = layout.hex(), .inputs = ""};
}

std::string Fingerprint::digest() const { return checksum_of(to_text(settings) + sources + layout + inputs); }

}  // namespace corpusmill
