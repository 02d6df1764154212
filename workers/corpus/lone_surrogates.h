#pragma once

#include <cstddef>
#include <span>

namespace corpusmill {

/// Rewrites each escaped half of a surrogate pair that lacks its other half as `\ufffd`. Returns how many.
size_t replace_lone_surrogates(std::span<char> bytes);

}  // namespace corpusmill
