#pragma once

#include "trainer/output/saved_model.h"

namespace corpusmill {

/// For each mask among `ids`, the `count` likeliest tokens, as {"id", "probability"}.
Json likeliest_tokens(const SavedModel& saved, const std::vector<int32_t>& ids, int64_t count);

}  // namespace corpusmill
