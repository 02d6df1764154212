#pragma once

#include "bert/output/saved_model.h"

namespace corpusmill {

/// For each mask in `text`, the `count` likeliest tokens, as {"id", "token", "probability"}. `[MASK]` always counts as
/// one, whatever the tokenizer calls it.
Json fill_mask(const SavedModel& saved, const std::string& text, int64_t count);

}  // namespace corpusmill
