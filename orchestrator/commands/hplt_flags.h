#pragma once

#include <string>
#include <string_view>

namespace corpusmill {

/// For a flag of HPLT-WP4's scripts that we lack, such as "wds-best", a sentence that says what to do instead.
/// Otherwise it is empty.
std::string advice_for_hplt_flag(std::string_view name);

}  // namespace corpusmill
