#include "contract/checkpoint_folder.h"

#include <algorithm>

namespace corpusmill {

std::vector<CheckpointFolder> CheckpointFolder::list(const fs::path& parent) {
  std::vector<CheckpointFolder> found;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(parent, absent)) {
    const auto state = read_state(entry.path() / kState);
    const uint64_t step = state ? state->value("step", uint64_t{0}) : 0;
    if (state && entry.path().filename() == name_for(step)) {
      found.push_back({entry.path(), step, state->value("fingerprint", "")});
    }
  }
  std::ranges::sort(found, {}, &CheckpointFolder::step);
  return found;
}

std::map<std::string, std::string> CheckpointFolder::contents() const {
  return read_state(path / kState).value_or(Json::object()).value("checksums", Json::object());
}

void CheckpointFolder::remove() const {
  const auto files = contents();
  fs::remove(path / kState);
  for (const auto& [name, checksum] : files) fs::remove(path / fs::path(name).filename());
  std::error_code not_empty;
  fs::remove(path, not_empty);
}

}  // namespace corpusmill
