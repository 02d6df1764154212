#pragma once

#include <string_view>

namespace corpusmill {

/// Whether a code such as "ja", "jpn_Jpan", "zh-TW" or "Thai" names a language that is written without spaces between
/// words, or Korean. A script in the code decides: "zho_Latn" is not one, and "shn_Mymr" is.
bool needs_segmentation(std::string_view code);
bool is_korean(std::string_view code);

}  // namespace corpusmill
