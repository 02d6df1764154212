#pragma once

#include "state/belongings.h"
#include "state/work.h"

namespace corpusmill {

/// Throws a usage error if the work cannot start, or would harm another's files. Without `force`, it also guards a
/// trained model and the outputs of another recipe.
void refuse_harm(const Situation& now, const Belongings& own, const Work& work, bool force);

}  // namespace corpusmill
