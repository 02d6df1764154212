#pragma once

#include <simdjson.h>

#include "corpus/wanted_fields.h"

namespace corpusmill {

/// Walks a record once more, which is cheap since simdjson has indexed it. What it gave before becomes invalid.
simdjson::error_code read_wanted_fields(simdjson::ondemand::document& record, const WantedFields& wanted,
                                        std::vector<Json>& found);

}  // namespace corpusmill
