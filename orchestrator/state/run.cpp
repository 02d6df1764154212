#include "state/run.h"

namespace corpusmill {

Run Run::plan(RunFolder folder, Settings settings) {
  Survey survey = Survey::gather(settings, folder.root());
  Graph graph = corpusmill::plan(settings, survey);
  return {std::move(folder), std::move(settings), std::move(survey), std::move(graph)};
}

std::optional<StoredSettings> StoredSettings::read(const RunFolder& folder) {
  const auto state = read_state(folder.state() / "settings.json");
  if (!state) return std::nullopt;
  return StoredSettings{Settings::restore(state->at("settings")), state->at("languages")};
}

StoredSettings StoredSettings::require(const RunFolder& folder) {
  if (auto stored = read(folder)) return std::move(*stored);
  throw Error(Cause::usage,
              "{} holds no run: it has no readable {}/settings.json. Give the --output folder of a `corpusmill run`",
              folder.root().string(), RunFolder::kStateName);
}

void StoredSettings::write(const RunFolder& folder) const {
  write_state(folder.state() / "settings.json", {{"settings", settings.values()}, {"languages", languages}});
}

std::vector<Target> stored_targets(const RunFolder& folder) {
  const StoredSettings stored = StoredSettings::require(folder);
  if (stored.languages.empty()) return {{folder, stored.settings}};
  std::vector<Target> targets;
  for (const std::string& language : stored.languages) {
    const RunFolder own(folder.root() / language);
    // A language whose folder the user has moved away is no longer part of the run.
    if (const auto settings = StoredSettings::read(own)) targets.push_back({own, settings->settings});
  }
  return targets;
}

std::vector<RunFolder> folders_of(const RunFolder& top, const std::vector<Target>& targets) {
  std::vector<RunFolder> folders = {top};
  for (const Target& target : targets) {
    if (target.folder.root() != top.root()) folders.push_back(target.folder);
  }
  return folders;
}

}  // namespace corpusmill
