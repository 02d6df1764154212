#pragma once

#include "state/run_status.h"

// A folder that is at its download has no plan yet, so it is described by its files.
namespace corpusmill {

/// Gives `run`, as `status --format json` has it, a stage `download` with a task for each file.
State describe_download(const Target& target, Json& run);

/// Prints what is missing, and returns the number of problems.
size_t verify_download(const Target& target);

/// How to go on from a finished download.
std::string next_after_download(const RunFolder& folder);

}  // namespace corpusmill
