#pragma once

#include "state/belongings.h"
#include "state/work.h"

namespace corpusmill {

/// Throws unless this installation can do the work, and a changed text field exists in the input.
void check_before_starting(const Situation& now, const Belongings& own, const Work& work);

}  // namespace corpusmill
