#include "inputs/local_splits.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/file.h"
#include "inputs/wildcard.h"
#include "system/text.h"

namespace corpusmill {
namespace {

/// What the files beside a folder's tables say about their splits.
class TableFolder {
 public:
  explicit TableFolder(const fs::path& folder) {
    if (fs::exists(folder / "state.json")) {
      if (fs::exists(folder.parent_path() / "dataset_dict.json")) saved_split_ = folder.filename();
      return;
    }
    const std::string text = read_file_if_exists(folder / "dataset_info.json").value_or("");
    const Json info = is_too_deep(text) ? Json() : Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!info.contains("splits") || !info.at("splits").is_object()) return;
    for (const auto& [name, details] : info.at("splits").items()) cached_splits_.insert(name);
  }

  /// A cache has DATASET-SPLIT.arrow, or DATASET-SPLIT-00000-of-00002.arrow. Empty if the table is of no split.
  std::string split_of(std::string stem) const {
    if (!saved_split_.empty()) return saved_split_;
    if (matches_pattern("*-[0-9]*-of-[0-9]*", stem)) stem.erase(stem.rfind('-', stem.rfind("-of-") - 1));
    const std::string name = stem.substr(stem.rfind('-') + 1);
    return cached_splits_.contains(name) ? name : "";
  }

 private:
  std::string saved_split_;
  std::set<std::string> cached_splits_;
};

}  // namespace

std::vector<std::string> keep_one_split(const fs::path& input, const std::string& wanted, size_t first,
                                        InputListing& listing) {
  std::map<fs::path, TableFolder> folders;
  std::map<std::string, std::string> splits;  // by path
  std::vector<std::string> names;
  for (const Source& file : std::span(listing.files).subspan(first)) {
    if (!file.path.ends_with(".arrow")) continue;
    const fs::path path = fs::path(file.path).lexically_normal();
    const std::string name =
        folders.try_emplace(path.parent_path(), path.parent_path()).first->second.split_of(path.stem());
    if (name.empty()) continue;
    splits.emplace(file.path, name);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.empty()) return {};
  listing.has_splits = true;
  if (wanted.empty()) {
    if (names.size() == 1) return {};
    listing.warnings.push_back(fmt::format("{} holds the splits {}, and all are read. Choose one with --hf-split",
                                           input.string(), fmt::join(names, ", ")));
    return {};
  }
  if (std::ranges::count(names, wanted) == 0) {
    throw Error(Cause::usage, "--hf-split: {} has no split {}; it has {}.{}", input.string(), wanted,
                fmt::join(names, ", "), suggestion(wanted, names));
  }
  listing.notes.push_back(fmt::format("{}: split {}", input.string(), wanted));
  std::vector<std::string> removed;
  std::erase_if(listing.files, [&](const Source& file) {
    const auto split = splits.find(file.path);
    if (split == splits.end() || split->second == wanted) return false;
    removed.push_back(file.path);
    return true;
  });
  return removed;
}

}  // namespace corpusmill
