#include "contract/checkpoint_folder.h"

#include <algorithm>

#include "base/file.h"
#include "contract/claims.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckpointFolder, step, fingerprint, settings, checksums)

std::optional<CheckpointFolder> CheckpointFolder::read(const fs::path& path) {
  auto checkpoint = read_state_as<CheckpointFolder>(path / kState);
  if (checkpoint) checkpoint->path = path;
  return checkpoint;
}

std::vector<CheckpointFolder> CheckpointFolder::list(const fs::path& parent) {
  std::vector<CheckpointFolder> found;
  for (const fs::path& entry : entries_of(parent)) {
    if (auto checkpoint = read(entry); checkpoint && entry.filename() == name_for(checkpoint->step)) {
      found.push_back(std::move(*checkpoint));
    }
  }
  std::ranges::sort(found, {}, &CheckpointFolder::step);
  return found;
}

bool CheckpointFolder::is_from(const Fingerprint& task, const Task& blank) const {
  Fingerprint then = task;
  then.settings = settings;
  return then.digest() == fingerprint && then.without_defaults(blank) == task;
}

void CheckpointFolder::remove(const RunFolder& run) const {
  fs::remove(path / kState);
  for (const auto& [name, checksum] : checksums) {
    discard_output(run, (path / fs::path(name).filename()).lexically_relative(run.root()),
                   std::array{Receipt{.checksum = checksum}});
  }
  std::error_code not_empty;
  fs::remove(path, not_empty);
}

}  // namespace corpusmill
