#pragma once

#include <functional>

#include "base/error.h"

namespace corpusmill {

/// Gives each entry of a block list: a host, or a host and the start of a path, as `Address` spells them. A line that
/// cannot be understood, or a file without entries, is a usage error.
void read_block_list(const fs::path& path, const std::function<void(std::string_view host)>& on_domain,
                     const std::function<void(std::string_view host, std::string_view prefix)>& on_prefix);

}  // namespace corpusmill
