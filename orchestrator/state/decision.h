#pragma once

#include "state/folder_changes.h"
#include "state/safeguards.h"

namespace corpusmill {

/// What `run` and `resubmit` do about one folder.
struct Decision {
  Work work;
  FolderChanges changes;
};

/// A pure function of what was observed. It throws if the work must not start.
inline Decision decide(const Situation& now, const Belongings& own, bool force) {
  Work work = remaining_work(now);
  refuse_harm(now, own, work, force);
  FolderChanges changes = FolderChanges::decide(now, own, work, force);
  return {std::move(work), std::move(changes)};
}

}  // namespace corpusmill
