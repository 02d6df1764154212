#pragma once

#include <optional>

#include "contract/downloads.h"

namespace corpusmill {

/// The YAML between the lines of `---` at the top of a README; empty if there is none.
std::string front_matter(std::string_view readme);

/// Empty if the YAML has no `configs`. A mistake in it is a usage error that names `origin`.
std::optional<std::vector<HubConfig>> configs_in(const std::string& yaml, const std::string& origin);

}  // namespace corpusmill
