#pragma once

#include <set>

#include "contract/run_folder.h"

namespace corpusmill {

/// The outputs that a task names only as it runs, such as numbered chunks. Each is noted before it is written, so that
/// even a killed task leaves nothing that a later plan could not recognise as ours and clear away.
class Claims {
 public:
  Claims(RunFolder folder, TaskId task) : folder_(std::move(folder)), task_(std::move(task)) {}

  /// Throws if the file exists and is not this task's.
  void add(const std::string& output);
  std::set<std::string> read() const;
  /// Deletes the files, and then the list.
  void remove_files() const;

  /// The tasks of a run that have claimed anything.
  static std::vector<TaskId> claimants(const RunFolder& folder);

 private:
  RunFolder folder_;
  TaskId task_;
  std::set<std::string> known_;
};

}  // namespace corpusmill
