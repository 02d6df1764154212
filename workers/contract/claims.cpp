#include "contract/claims.h"

#include "base/atomic_file.h"
#include "base/strings.h"

namespace corpusmill {

void Claims::add(const std::string& output) {
  if (known_.contains(output)) return;
  const fs::path path = folder_.root() / output;
  if (file_status(path)) {
    // An earlier attempt, or another copy of this task, claimed it before writing it.
    known_ = read();
    if (known_.contains(output)) return;
    throw Error(Cause::usage, "{} exists, and corpusmill did not write it. Move it away, and resubmit", path.string());
  }
  make_directories(folder_.claims(task_).parent_path());
  File list = File::append(folder_.claims(task_));
  // The first line end closes what a full disk may have cut short, and the slash marks a whole name.
  list.write("\n" + output + "/");
  list.sync();
  list.close();
  known_.insert(output);
}

std::set<std::string> Claims::read() const {
  std::set<std::string> outputs;
  for (const std::string& line : split(read_file_if_exists(folder_.claims(task_)).value_or(""), '\n')) {
    if (line.ends_with('/')) outputs.insert(line.substr(0, line.size() - 1));
  }
  return outputs;
}

void Claims::remove_files() const {
  for (const std::string& output : read()) {
    if (const fs::path path = folder_.root() / output; fs::is_regular_file(path)) fs::remove(path);
  }
  fs::remove(folder_.claims(task_));
}

std::vector<TaskId> Claims::claimants(const RunFolder& folder) {
  std::vector<TaskId> tasks;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(folder.state() / "claims", absent)) {
    if (entry.path().extension() != ".txt") continue;
    tasks.push_back({entry.path().parent_path().filename(), parse_whole(entry.path().stem().native()).value_or(0)});
  }
  return tasks;
}

}  // namespace corpusmill
