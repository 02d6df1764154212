#pragma once

#include "bert/model.h"
#include "bert/optimizer.h"
#include "task/checkpoint_folder.h"
#include "task/worker.h"

namespace corpusmill {

/// A training task's checkpoints. The step is all that says where the data, schedules and dropout stand, since they
/// are functions of it.
class Checkpoints {
 public:
  Checkpoints(Worker& worker, const LtgBert& model, const Optimizer& optimizer);

  /// Loads the newest whole checkpoint and rewinds the metrics to it. Returns its step, or 0 if there is none.
  /// Checkpoints of other data or settings are an error, unless the user has forced their replacement.
  uint64_t restore();
  /// Writes a checkpoint under a temporary name and renames it, then deletes the oldest beyond the number to keep.
  void save(uint64_t step);
  /// Adds the metrics and the last checkpoint to the task's record. Earlier ones are the user's to delete.
  void record() const;

  const fs::path& metrics() const { return metrics_; }

 private:
  Worker& worker_;
  const LtgBert& model_;
  const Optimizer& optimizer_;
  fs::path metrics_;
  fs::path folder_;
};

}  // namespace corpusmill
