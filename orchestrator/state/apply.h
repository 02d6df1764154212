#pragma once

#include "state/folder_changes.h"

namespace corpusmill {

/// Stores the settings, makes the changes, and writes the task files.
void apply_changes(const Run& run, const Work& work, const FolderChanges& changes);

/// Deletes the temporary files that killed runs of these tasks left.
void sweep_temporaries(const Run& run, const Work& work);

}  // namespace corpusmill
