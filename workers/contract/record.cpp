#include "contract/record.h"

#include <algorithm>

#include "base/checksum.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fingerprint, settings, sources, layout, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordedOutput, path, size, checksum, content, documents)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, fingerprint, outputs, counts, lengths, threads, started, seconds,
                                   cpu_seconds, peak_memory_mb)

const RecordedOutput* Record::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(outputs, path, {}, &RecordedOutput::path);
  return found != outputs.end() && found->path == path ? &*found : nullptr;
}

std::optional<Record> Record::read(const fs::path& path) {
  const auto state = read_state(path);
  if (!state) return std::nullopt;
  try {
    return state->get<Record>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void Record::write(const fs::path& path) const { write_state(path, *this); }

std::optional<std::string> inputs_digest(const Task& task, const RecordLookup& record_of) {
  Checksum digest;
  for (const Input& input : task.inputs) {
    const Record* record = record_of(input.producer);
    const RecordedOutput* output = record != nullptr ? record->find(input.path) : nullptr;
    if (output == nullptr) return std::nullopt;
    digest.add_field(output->content);
  }
  return digest.hex();
}

}  // namespace corpusmill
