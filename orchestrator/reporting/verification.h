#pragma once

#include "state/run.h"

namespace corpusmill {

/// Reads every output, prints each problem and marks its task to be redone. Returns how many there were.
size_t verify_outputs(const Run& run);

}  // namespace corpusmill
