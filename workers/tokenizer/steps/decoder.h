#pragma once

#include <span>

#include "base/json.h"

namespace corpusmill {

/// Runs the steps of a `tokenizer.json`'s "decoder". Without any, tokens are joined with spaces.
std::string decode_tokens(std::span<const Json> steps, std::vector<std::string> tokens);

}  // namespace corpusmill
