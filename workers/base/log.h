#pragma once

#include <fmt/format.h>

#include <cstdio>

namespace corpusmill {

/// Writes one line to stderr, which for a worker is its task's log.
template <typename... Args>
void log(fmt::format_string<Args...> message, Args&&... args) {
  std::fputs((fmt::format(message, std::forward<Args>(args)...) + "\n").c_str(), stderr);
}

}  // namespace corpusmill
