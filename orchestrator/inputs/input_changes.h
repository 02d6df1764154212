#pragma once

#include <span>

#include "base/source.h"

// What has become of a run's input since it was last listed.
namespace corpusmill {

/// The earlier files that are gone or have become smaller. One that has moved with its folder is neither.
/// If the listing's rules are the same, a file that is no longer listed is lost even if it still exists.
std::vector<std::string> lost_files(std::span<const Source> before, std::span<const Source> now, bool has_same_rules);

/// Gives a `probe` to each file that has taken the place of another with its name, size and time, but other bytes.
void tell_twins_apart(std::span<const Source> before, std::span<Source> now);

}  // namespace corpusmill
