#pragma once

#include "runtime/worker.h"

namespace corpusmill {

/// What a checkpoint's `state.json` keeps under "run", about the data, for a SavedModel and its card.
Json describe_run(const Worker& worker);

/// The token shards whose names start with `prefix`: those that the run wrote, or those that it was given.
std::vector<fs::path> token_shards(const Worker& worker, std::string_view prefix);

}  // namespace corpusmill
