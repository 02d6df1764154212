#pragma once

#include "contract/drop_example.h"
#include "curation/filter.h"

namespace corpusmill {

/// With the start of the text as it was read, but without its `place`.
DropExample example_of(const Candidate& candidate, const Finding& finding);

}  // namespace corpusmill
