#pragma once

#include "state/situation.h"
#include "state/work.h"

namespace corpusmill {

/// Says on stderr what is about to start and why, and what the user should know first.
void announce(const Situation& now, const Work& work, bool name_language, bool on_slurm);

}  // namespace corpusmill
