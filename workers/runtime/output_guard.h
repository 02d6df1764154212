#pragma once

#include <mutex>

#include "base/atomic_file.h"
#include "contract/claims.h"

namespace corpusmill {

/// Holds every file that a task names or deletes to the rule that we replace only what we wrote.
class OutputGuard final : public FileGuard {
 public:
  OutputGuard(RunFolder folder, TaskId task) : folder_(std::move(folder)), task_(std::move(task)) {}

  void make_way(const fs::path& path) override;
  void note(const WrittenFile& file) override;
  /// Notes an output that the plan could not name. Throws if it exists and no attempt at this task wrote it.
  void claim(const std::string& output);

 private:
  /// Empty if the rule is not about this file.
  std::string output_at(const fs::path& path) const;
  /// Another copy of the task may have written more since the last look.
  void look_again();

  RunFolder folder_;
  TaskId task_;
  std::mutex mutex_;
  Claims known_;
};

}  // namespace corpusmill
