#pragma once

#include "task/worker.h"

namespace corpusmill {

/// The `train-bert` stage. On SIGTERM or SIGINT it saves a checkpoint and fails; run again, it goes on from there.
void train_bert(Worker& worker);

}  // namespace corpusmill
