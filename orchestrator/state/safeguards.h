#pragma once

#include "state/work.h"

namespace corpusmill {

struct Permissions {
  /// Trained checkpoints, or the outputs of another recipe, may be replaced.
  bool force = false;
  /// Stages from this position on run again although they are done.
  size_t redo_from = SIZE_MAX;
};

/// Throws unless the work can start and would harm neither another tool's files nor, without `force`, checkpoints.
void check_work(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions);

}  // namespace corpusmill
