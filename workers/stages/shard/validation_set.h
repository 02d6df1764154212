#pragma once

#include "runtime/worker.h"

namespace corpusmill {

/// Joins the shard tasks' validation parts, if the task has any, into its validation output.
void join_validation(Worker& worker);

}  // namespace corpusmill
