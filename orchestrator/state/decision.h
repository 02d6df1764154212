#pragma once

#include "state/folder_changes.h"
#include "state/safeguards.h"

namespace corpusmill {

/// What `run` and `resubmit` start in one folder, or an error if that would do harm. Like `FolderChanges::decide`,
/// which says how the folder is made ready for it, this is a pure function of what was observed.
inline Work decide_work(const Situation& now, const Belongings& own, bool force) {
  Work work = remaining_work(now);
  refuse_harm(now, own, work, force);
  return work;
}

}  // namespace corpusmill
