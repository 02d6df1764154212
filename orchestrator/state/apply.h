#pragma once

#include "state/decision.h"

namespace corpusmill {

/// Stores the settings, makes the changes, and writes the task files.
void apply_decision(const Run& run, const Decision& decision);

/// Deletes the temporary files that killed runs of these tasks left.
void sweep_temporaries(const Run& run, const Work& work);

}  // namespace corpusmill
