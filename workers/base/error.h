#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

namespace corpusmill {

namespace fs = std::filesystem;

/// Why something failed. It decides the exit status, and whether running it again can help.
enum class Cause : std::uint8_t {
  usage,          ///< flags or settings that cannot work
  bad_input,      ///< the user's data; it fails again until the data or a setting changes
  missing_input,  ///< an earlier stage's output is absent or damaged
  disk_full,
  diverged,  ///< training produced a loss that is not finite
  timeout,
  out_of_memory,
  node_failure,
  cancelled,
  error,  ///< anything else
};

std::string_view name_of(Cause cause);
Cause cause_named(std::string_view name);

class Error : public std::runtime_error {
 public:
  template <typename... Args>
  Error(Cause cause, fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)), cause_(cause) {}

  Cause cause() const { return cause_; }
  int exit_status() const { return cause_ == Cause::usage ? 2 : 1; }

 private:
  Cause cause_;
};

/// A file whose bytes are cut short or corrupt. If an earlier task wrote it, that task is marked to be redone.
class DamagedFile : public Error {
 public:
  DamagedFile(const fs::path& path, std::string_view problem)
      : Error(Cause::bad_input, "{}: {}. Replace it with a whole copy", path.string(), problem),
        path_(path),
        problem_(problem) {}

  const fs::path& path() const { return path_; }
  const std::string& problem() const { return problem_; }

 private:
  fs::path path_;
  std::string problem_;
};

/// Throws for the current `errno`, as in "cannot write PATH: No space left on device".
[[noreturn]] void throw_errno(std::string_view action, const fs::path& path);

}  // namespace corpusmill
