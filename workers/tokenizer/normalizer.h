#pragma once

#include <functional>
#include <string>

#include "task/json.h"

namespace corpusmill {

using Normalizer = std::function<void(std::string& text)>;

/// One step of a `tokenizer.json`'s "normalizer". A type that we do not have is refused by name.
Normalizer make_normalizer(const Json& step);

}  // namespace corpusmill
