#pragma once

#include <string>
#include <string_view>

namespace corpusmill {

/// Rewrites a pattern of tiktoken's regex engine so that it means the same to Oniguruma. Throws a usage error for a
/// construct on which the two may disagree.
std::string pattern_for_oniguruma(std::string_view pattern);

}  // namespace corpusmill
