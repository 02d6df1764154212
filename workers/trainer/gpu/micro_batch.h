#pragma once

#include "trainer/data/schedule.h"
#include "trainer/gpu/card.h"
#include "trainer/learner.h"

namespace corpusmill::gpu {

/// The most sequences of the first length, up to `most`, with which a pass fits the GPU's free memory at every length
/// of the schedule. It halves until a trial pass does. The gradients must be zeros, and are left so.
size_t fit_micro_batch(Learner& learner, const Card& card, const Schedule& schedule, size_t vocabulary_size,
                       size_t most);

}  // namespace corpusmill::gpu
