#pragma once

#include "trainer/output/checkpoints.h"
#include "trainer/ranks/ranks.h"
#include "trainer/torch.h"

namespace corpusmill {

/// Goes on from the newest checkpoint to the last step. Returns why it ended early, if it did; what it throws is this
/// rank's own trouble. Only the leader has `checkpoints`.
std::optional<Error> run_training_steps(Worker& worker, const Ranks& ranks, Checkpoints* checkpoints);

}  // namespace corpusmill
