#pragma once

#include "backends/backend.h"

namespace corpusmill {

/// Says on stderr what is about to start and why, and what the user should know first.
void announce(const Situation& now, const Work& work, const Backend& backend, bool name_language);

}  // namespace corpusmill
