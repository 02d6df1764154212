#include "base/error.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace corpusmill {
namespace {

constexpr std::array<std::string_view, 10> kCauseNames = {"usage",     "bad input", "missing input", "disk full",
                                                          "diverged",  "timeout",   "out of memory", "node failure",
                                                          "cancelled", "error"};

}  // namespace

std::string_view name_of(Cause cause) { return kCauseNames.at(static_cast<size_t>(cause)); }

Cause cause_named(std::string_view name) {
  const auto* found = std::ranges::find(kCauseNames, name);
  return found == kCauseNames.end() ? Cause::error : static_cast<Cause>(found - kCauseNames.begin());
}

void throw_errno(std::string_view action, const fs::path& path) {
  const int code = errno;
  const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
  throw Error(full ? Cause::disk_full : Cause::error, "cannot {} {}: {}{}", action, path.string(),
              std::generic_category().message(code), full ? ". Free some space or raise the quota" : "");
}

}  // namespace corpusmill
