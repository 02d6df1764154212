#include "inputs/hub_splits.h"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <span>

#include "base/strings.h"
#include "inputs/wildcard.h"

namespace corpusmill {
namespace {

using Splits = std::map<std::string, std::vector<size_t>>;

/// As in data/SPLIT-00000-of-00003.parquet
Splits numbered_splits(const std::vector<std::string>& paths) {
  constexpr std::string_view kFolder = "data/";
  constexpr std::string_view kNumbering = "-[0-9][0-9][0-9][0-9][0-9]-of-[0-9][0-9][0-9][0-9][0-9]*.*";
  Splits splits;
  for (size_t file = 0; file < paths.size(); ++file) {
    const std::string_view path = paths[file];
    if (!path.starts_with(kFolder) || path.rfind('/') >= kFolder.size()) continue;
    const std::string_view name = path.substr(kFolder.size());
    for (size_t dash = name.find('-', 1); dash != std::string_view::npos; dash = name.find('-', dash + 1)) {
      if (!matches_pattern(kNumbering, name.substr(dash))) continue;
      splits[std::string(name.substr(0, dash))].push_back(file);
      break;
    }
  }
  return splits;
}

/// In a form, {0} stands for one of a split's words, and {1} for a character that sets a word off.
Splits splits_by_word(const std::vector<std::string>& paths, std::span<const std::string_view> forms) {
  constexpr std::array kWords = {"train training", "validation valid dev val", "test testing eval evaluation"};
  Splits splits;
  for (const std::string_view line : kWords) {
    const std::vector<std::string> words = split(line, ' ');
    std::vector<bool> is_taken(paths.size());
    for (const std::string& word : words) {
      for (const std::string_view form : forms) {
        const std::string pattern = fmt::format(fmt::runtime(form), word, "[-._ 0-9]");
        for (size_t file = 0; file < paths.size(); ++file) {
          if (is_taken[file] || paths[file].find(word) == std::string::npos) continue;
          is_taken[file] = matches_pattern(pattern, paths[file]);
          if (is_taken[file]) splits[words.front()].push_back(file);
        }
      }
    }
  }
  return splits;
}

}  // namespace

std::map<std::string, std::vector<size_t>> splits_by_name(const std::vector<std::string>& paths) {
  constexpr std::array<std::string_view, 4> kInFolder = {"**/{0}/**/*", "**/{0}{1}*/**/*", "**/*{1}{0}/**/*",
                                                         "**/*{1}{0}{1}*/**/*"};
  constexpr std::array<std::string_view, 2> kInFile = {"**/{0}{1}*", "**/*{1}{0}{1}*"};
  Splits splits = numbered_splits(paths);
  if (splits.empty()) splits = splits_by_word(paths, kInFolder);
  if (splits.empty()) splits = splits_by_word(paths, kInFile);
  if (splits.empty()) {
    splits["train"].resize(paths.size());
    std::iota(splits["train"].begin(), splits["train"].end(), 0);
  }
  return splits;
}

}  // namespace corpusmill
