#pragma once

#include "state/run.h"

namespace corpusmill {

/// What a run's stages do not show: lost input, stale outputs of stages past `--until`, and files that were set aside.
std::vector<std::string> folder_warnings(const Run& run);

/// The second of those alone.
std::vector<std::string> stale_later_stages(const Run& run);
/// The first alone; empty if nothing is lost.
std::string lost_input_text(const Survey& survey);

}  // namespace corpusmill
