#pragma once

#include "trainer/output/metrics_log.h"
#include "contract/checkpoint_folder.h"

namespace corpusmill {

/// A training task's checkpoints, and the metrics that go with them. Only the leader has one of these.
class Checkpoints {
 public:
  explicit Checkpoints(Worker& worker);

  /// Finds the newest whole checkpoint, and rewinds the metrics to it.
  /// Checkpoints of other data or settings are an error, unless the user has forced their replacement.
  std::optional<CheckpointFolder> restore();
  /// Fills a folder under a temporary name and renames it, then deletes the oldest beyond the number to keep.
  void save(uint64_t step, Json state, const std::function<std::vector<WrittenFile>(const fs::path&)>& write_tensors);
  /// Adds the metrics and the last checkpoint to the task's record. Earlier ones are the user's to delete.
  void record() const;

  CheckpointFolder last() const { return {folder_ / CheckpointFolder::name_for(step_), step_, fingerprint_}; }
  const MetricsLog& metrics() const { return metrics_; }

 private:
  Worker& worker_;
  std::string fingerprint_;
  MetricsLog metrics_;
  fs::path folder_;
  uint64_t step_ = 0;
};

/// The first of a checkpoint's files that differs from its checksum, if any.
std::optional<fs::path> find_damage(const CheckpointFolder& checkpoint);

}  // namespace corpusmill
