#pragma once

#include "base/json.h"

namespace corpusmill {

/// The part of `corpusmill fill-mask` that needs a tokenizer, which the trainer lacks. The answer has the `ids` of the
/// text as one framed sequence, and the text of every id under `tokens`. `[MASK]` always counts as a mask, whatever the
/// tokenizer calls it.
Json encode_masked_text(const fs::path& checkpoint, std::string_view text);

}  // namespace corpusmill
