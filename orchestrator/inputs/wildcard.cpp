#include "inputs/wildcard.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "base/strings.h"

namespace corpusmill {
namespace {

bool matches_parts(std::span<const std::string> pattern, std::span<const std::string> path) {
  if (pattern.empty()) return path.empty();
  if (pattern.front() == "**" && matches_parts(pattern.subspan(1), path)) return true;
  return !path.empty() && fnmatch(pattern.front().c_str(), path.front().c_str(), 0) == 0 &&
         matches_parts(pattern.subspan(pattern.front() == "**" ? 0 : 1), path.subspan(1));
}

}  // namespace

bool matches_pattern(std::string_view pattern, std::string_view relative_path) {
  const size_t close = pattern.find('}');
  const size_t open = pattern.rfind('{', close);
  if (close != std::string_view::npos && open != std::string_view::npos) {
    return std::ranges::any_of(split(pattern.substr(open + 1, close - open - 1), ','), [&](const std::string& option) {
      return matches_pattern(fmt::format("{}{}{}", pattern.substr(0, open), option, pattern.substr(close + 1)),
                             relative_path);
    });
  }
  return matches_parts(split(pattern, '/'), split(relative_path, '/'));
}

std::pair<fs::path, std::string> split_wildcard(const fs::path& path) {
  fs::path folder;
  fs::path rest;
  for (const fs::path& part : path) {
    // A folder's own name may hold such characters.
    const bool is_plain =
        rest.empty() && (part.native().find_first_of("*?[{") == std::string::npos || fs::exists(folder / part));
    (is_plain ? folder : rest) /= part;
  }
  return {folder, rest};
}

std::vector<fs::path> expand_wildcard(const fs::path& folder, const std::string& pattern) {
  std::vector<fs::path> matches = {folder};
  for (const std::string& part : split(pattern, '/')) {
    std::vector<fs::path> below;
    for (const fs::path& match : matches) {
      std::error_code not_a_folder;
      for (const auto& entry : fs::directory_iterator(match, not_a_folder)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with('.') && matches_pattern(part, name)) below.push_back(entry.path());
      }
    }
    matches = std::move(below);
  }
  std::ranges::sort(matches, is_before_by_number, &fs::path::native);
  return matches;
}

bool is_before_by_number(const std::string& left, const std::string& right) {
  return strverscmp(left.c_str(), right.c_str()) < 0;
}

}  // namespace corpusmill
