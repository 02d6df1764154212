#pragma once

#include "contract/drop_example.h"
#include "curation/filter.h"

namespace corpusmill {

enum class Addresses : uint8_t { shown, masked };

/// With the start of the text as it was read, but without its `place`.
DropExample example_of(const Candidate& candidate, const Finding& finding, Addresses addresses = Addresses::shown);

}  // namespace corpusmill
