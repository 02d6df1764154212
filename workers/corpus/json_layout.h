#pragma once

#include "corpus/text_feed.h"

namespace corpusmill {

/// Finds how the records are laid out, and makes `input.stream`, which is UTF-8, give one on each line. Where they
/// are under a key, that is taken off `options.text_field`.
const TextFormat& as_json_lines(Input& input, ReadOptions& options);

}  // namespace corpusmill
