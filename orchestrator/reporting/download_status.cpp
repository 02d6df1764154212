#include "reporting/download_status.h"

#include "base/folder_lock.h"
#include "base/strings.h"
#include "inputs/downloads.h"
#include "system/process.h"
#include "system/text.h"

namespace corpusmill {

State describe_download(const Target& target, Json& run) {
  const Downloads downloads(target.settings, target.folder.root());
  const DownloadTally tally = downloads.tally();
  const State state = FolderLock::holder(target.folder.lock()) ? State::running
                      : tally.is_whole()                       ? State::done
                                                               : State::incomplete;
  const size_t whole = tally.files - tally.missing.size();
  Json tasks = {{"done", whole}, {"running", 0}, {"pending", 0}, {"failed", 0}, {"incomplete", 0}};
  if (!tally.missing.empty()) tasks[name_of(state)] = tally.missing.size();
  Json notes = Json::array();
  if (state == State::incomplete) {
    notes.push_back(tally.is_listed ? count_of(tally.missing.size(), "file") + " still to fetch"
                                    : "its files have yet to be listed");
  }
  run["stages"].push_back({{"stage", kDownloadStage},
                           {"state", name_of(state)},
                           {"tasks", tasks},
                           {"progress", static_cast<double>(whole) / std::max(static_cast<double>(tally.files), 1.0)},
                           {"notes", notes},
                           {"failures", Json::array()},
                           {"counts", {{"files", tally.files}, {"bytes", tally.bytes}}}});
  std::string summary;
  for (const std::string& line : downloads.descriptions()) summary += line + "\n";
  if (state == State::done) {
    summary += fmt::format("downloaded {} in {}\n{}\n", size_text(tally.bytes), count_of(tally.files, "file"),
                           next_after_download(target.folder));
  }
  run["summary"] = summary;
  return state;
}

size_t verify_download(const Target& target) {
  const DownloadTally tally = Downloads(target.settings, target.folder.root()).tally();
  const std::string root = target.folder.root();
  for (const std::string& path : tally.missing) fmt::println("{} is missing, or has changed", printable(path));
  if (!tally.is_listed) fmt::println("{}: the files on the hub have yet to be listed", root);
  if (tally.is_whole()) {
    fmt::println("{}: no task has run. Its {} there, and not read again: each was checked when it arrived", root,
                 count_of(tally.files, "download") + (tally.files == 1 ? " is" : " are"));
  }
  return tally.missing.size() + (tally.is_listed ? 0 : 1);
}

std::string next_after_download(const RunFolder& folder) {
  return fmt::format("next: corpusmill resubmit {} --until STAGE, or --until '' for all stages",
                     shell_word(folder.root().string()));
}

}  // namespace corpusmill
