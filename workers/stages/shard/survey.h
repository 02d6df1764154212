#pragma once

#include "base/json.h"

namespace corpusmill {

/// What the planner asks about the input: `documents_per_byte`, judged from the start of some `files`, or the `cuts`
/// that split each of them into pieces of `piece_bytes`.
Json survey_input(const Json& question);

}  // namespace corpusmill
