#pragma once

#include "state/safeguards.h"

namespace corpusmill {

/// Stores the settings, writes the task files, and deletes those of our outputs that the plan has replaced.
void prepare_folder(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions);

/// Deletes the temporary files that killed runs of these tasks left.
void sweep_temporaries(const Run& run, const Work& work);

}  // namespace corpusmill
