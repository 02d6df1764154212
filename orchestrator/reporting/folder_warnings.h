#pragma once

#include "state/run.h"

namespace corpusmill {

/// Stale outputs of the stages past `--until`, and a saved tokenizer that lacks the run's special tokens.
std::vector<std::string> output_warnings(const Run& run);
std::string absent_input_text(const Survey& survey);
/// Empty if nothing is lost.
std::string lost_input_text(const Survey& survey);

/// All that a run's stages do not show: those, and the files that were set aside.
std::vector<std::string> folder_warnings(const Run& run);

}  // namespace corpusmill
