#include "inputs/hub_choice.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/corpus_names.h"
#include "base/file_kind.h"
#include "base/strings.h"
#include "inputs/hub_splits.h"
#include "inputs/wildcard.h"
#include "system/text.h"

namespace corpusmill {
namespace {

using HubFiles = std::vector<HubFile>;

std::string last_part(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string folder_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  return slash == std::string::npos ? "" : path.substr(0, slash);
}

size_t first_wildcard(const std::string& pattern) { return pattern.find_first_of("*?[{"); }

std::string folder_before_wildcard(const std::string& pattern) {
  return folder_of(pattern.substr(0, first_wildcard(pattern)));
}

/// Empty for the dataset's own folder.
std::string joined_path(const std::string& folder, const std::string& path) {
  std::vector<std::string> parts = split(folder + "/" + path, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  return fmt::format("{}", fmt::join(parts, "/"));
}

HubFiles sorted_by_path(HubFiles files) {
  std::ranges::sort(files, {}, &HubFile::path);
  files.erase(std::ranges::unique(files, {}, &HubFile::path).begin(), files.end());
  return files;
}

/// Hidden files, special folders and the hub's own files count only where the pattern names them.
bool is_passed_over(const std::string& path, const std::string& pattern) {
  const auto special_parts = [](const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    return std::ranges::count_if(parts, [&parts](const std::string& part) {
      return part.starts_with('.') || (&part != &parts.back() && (part.starts_with("__") || is_unfinished_work(part)));
    });
  };
  constexpr std::array kOwn = {"README.md",          "config.json",       "dataset_info.json",
                               "dataset_infos.json", "dataset_dict.json", "dummy_data.zip"};
  const std::string name = last_part(path);
  return special_parts(path) > special_parts(pattern) ||
         (name != last_part(pattern) && std::ranges::count(kOwn, name) > 0);
}

/// Keeps the files of the kind that there are most of, since a dataset may hold the same text in two formats.
void keep_main_kind(const std::set<std::string>& named, HubChoice& choice) {
  const auto kind_of = [](const HubFile& file) {
    const std::string name = ascii_lowercase(last_part(file.path));
    return name.ends_with(".md") || name.ends_with(".rst") ? Content::unknown : file_kind(name).content;
  };
  const auto is_data = [&named](const HubFile& file) {
    return named.contains(file.path) || membership_of(last_part(file.path)) != Membership::no;
  };
  // Of each kind, the files that are surely data, and all its files.
  std::map<Content, std::pair<size_t, size_t>> counts;
  for (const HubFile& file : choice.files) {
    if (!is_data(file)) continue;
    auto& [sure, all] = counts[kind_of(file)];
    ++all;
    if (kind_of(file) != Content::unknown && !last_part(file.path).starts_with("metadata.")) ++sure;
  }
  constexpr std::array kByPreference = {Content::parquet, Content::arrow, Content::json, Content::csv,    Content::text,
                                        Content::tsv,     Content::wet,   Content::tar,  Content::unknown};
  const Content main = std::ranges::max(kByPreference, {}, [&counts](Content kind) { return counts[kind]; });
  std::erase_if(choice.files, [&](const HubFile& file) {
    if (named.contains(file.path) || (is_data(file) && kind_of(file) == main)) return false;
    choice.left_out.push_back(file.path);
    return true;
  });
}

const HubConfig& config_named(const std::string& dataset, const std::vector<HubConfig>& configs,
                              const std::string& wanted) {
  std::vector<std::string> names;
  std::vector<const HubConfig*> matches;
  for (const HubConfig& config : configs) {
    names.push_back(config.name);
    const bool is_default = configs.size() == 1 || config.is_marked_default || config.name == "default";
    if (wanted.empty() ? is_default : config.name == wanted) matches.push_back(&config);
  }
  if (matches.size() == 1 || (!wanted.empty() && !matches.empty())) return *matches.back();
  if (wanted.empty()) {
    throw Error(Cause::usage, "the dataset {} has no single default config. Choose one with --hf-config: {}", dataset,
                fmt::join(names, ", "));
  }
  throw Error(Cause::usage, "--hf-config: the dataset {} has no config {}; it has {}.{}", dataset, wanted,
              fmt::join(names, ", "), suggestion(wanted, names));
}

void require_split(const std::string& dataset, const HubChoice& choice, const std::vector<std::string>& names) {
  if (std::ranges::count(names, choice.split) > 0) return;
  throw Error(Cause::usage, "the config {} of {} has no split {}. Choose one with --hf-split: {}.{}", choice.config,
              dataset, choice.split, fmt::join(names, ", "), suggestion(choice.split, names));
}

/// Each listing counts against the hub's limit on requests, so many folders are listed from above.
HubFiles list_for(const std::vector<std::string>& patterns, const HubTree& tree) {
  constexpr size_t kMostListings = 16;
  std::map<std::string, bool> is_deep;
  for (const std::string& pattern : patterns) {
    const std::string folder = folder_before_wildcard(pattern);
    is_deep[folder] |= folder != folder_of(pattern) || last_part(pattern) == "**";
  }
  if (is_deep.size() > kMostListings) {
    const std::string& first = is_deep.begin()->first;
    const auto parting = std::ranges::mismatch(first, is_deep.rbegin()->first).in1;
    is_deep = {{folder_of({first.begin(), parting}), true}};
  }
  HubFiles files;
  for (const auto& [folder, deep] : is_deep) std::ranges::move(tree(folder, deep), std::back_inserter(files));
  return sorted_by_path(std::move(files));
}

void take_split_of_card(const std::string& dataset, const HubConfig& config, const HubTree& tree, HubChoice& choice) {
  std::vector<std::string> names;
  for (const HubSplit& known : config.splits) names.push_back(known.name);
  require_split(dataset, choice, names);
  std::vector<std::string> patterns;
  for (const std::string& pattern : std::ranges::find(config.splits, choice.split, &HubSplit::name)->patterns) {
    patterns.push_back(joined_path(config.folder, pattern));
    if (std::ranges::count(split(patterns.back(), '/'), "..") == 0) continue;
    throw Error(Cause::usage, "the card of {} names {}, which leaves the dataset. Put a path in the address instead",
                dataset, pattern);
  }
  const HubFiles files = list_for(patterns, tree);
  std::set<std::string> taken;
  std::set<std::string> named;
  for (const std::string& pattern : patterns) {
    if (first_wildcard(pattern) == std::string::npos) {
      const auto file = std::ranges::lower_bound(files, pattern, {}, &HubFile::path);
      if (file == files.end() || file->path != pattern) {
        throw Error(Cause::usage, "the card of {} names the file {}, which it lacks. Put a path in the address instead",
                    dataset, pattern);
      }
      named.insert(pattern);
      if (taken.insert(pattern).second) choice.files.push_back(*file);
      continue;
    }
    // A final `**` stands for at least a file's name.
    const std::string wildcard = last_part(pattern) == "**" ? pattern + "/*" : pattern;
    const std::string start = pattern.substr(0, first_wildcard(pattern));
    for (auto file = std::ranges::lower_bound(files, start, {}, &HubFile::path);
         file != files.end() && file->path.starts_with(start); ++file) {
      if (!matches_pattern(wildcard, file->path) || is_passed_over(file->path, pattern)) continue;
      if (taken.insert(file->path).second) choice.files.push_back(*file);
    }
  }
  keep_main_kind(named, choice);
}

void take_split_by_names(const std::string& dataset, const HubConfig& config, const HubTree& tree, HubChoice& choice) {
  const std::string folder = joined_path(config.folder, "");
  const std::string prefix = folder.empty() ? "" : folder + "/";
  HubFiles files = sorted_by_path(tree(folder, true));
  std::erase_if(files, [&](const HubFile& file) {
    return !file.path.starts_with(prefix) || is_passed_over(file.path, prefix + "*") ||
           membership_of(last_part(file.path)) == Membership::no;
  });
  if (files.empty()) return;
  std::vector<std::string> paths;
  for (const HubFile& file : files) paths.push_back(file.path.substr(prefix.size()));
  const std::map<std::string, std::vector<size_t>> splits = splits_by_name(paths);
  std::vector<std::string> names;
  std::vector<bool> has_split(files.size());
  for (const auto& [name, members] : splits) {
    names.push_back(name);
    for (const size_t file : members) has_split[file] = true;
  }
  require_split(dataset, choice, names);
  for (const size_t file : splits.at(choice.split)) choice.files.push_back(files[file]);
  keep_main_kind({}, choice);
  for (size_t file = 0; file < files.size(); ++file) {
    if (!has_split[file]) choice.left_out.push_back(files[file].path);
  }
}

std::string advice_on(const std::vector<std::string>& left_out) {
  return left_out.empty() ? "" : fmt::format(". To read files such as {}, name them in the address", left_out.front());
}

}  // namespace

HubChoice choose_split(const std::string& dataset, std::vector<HubConfig> configs, const std::string& config,
                       const std::string& split, const HubTree& tree) {
  if (configs.empty()) configs.push_back({.name = "default"});
  const HubConfig& chosen = config_named(dataset, configs, config);
  HubChoice choice{.config = chosen.name, .split = split.empty() ? "train" : split};
  (chosen.splits.empty() ? take_split_by_names : take_split_of_card)(dataset, chosen, tree, choice);
  if (!choice.files.empty()) return choice;
  throw Error(Cause::usage,
              "the split {} of {} has no file that we can read{}. A loading script is never run; hf://datasets/{}"
              "@refs/convert/parquet may have a copy, but perhaps only of the first 5 GB",
              choice.split, dataset, advice_on(choice.left_out), dataset);
}

HubChoice choose_path(const std::string& dataset, const std::string& path, const HubTree& tree) {
  const bool is_plain = first_wildcard(path) == std::string::npos;
  HubFiles files = tree(is_plain ? path : folder_before_wildcard(path), true);
  // The hub lists only folders.
  if (is_plain && files.empty()) files = tree(folder_of(path), false);
  const bool names_a_kind = last_part(path).find_first_not_of('*') != std::string::npos;
  HubChoice choice;
  std::set<std::string> named;
  for (HubFile& file : sorted_by_path(std::move(files))) {
    // A file's own name may hold a wildcard's characters.
    if (file.path == path) return {.files = {file}};
    const bool matches = !is_plain && matches_pattern(path, file.path);
    const bool is_below = is_plain ? file.path.starts_with(path + "/") : matches_pattern(path + "/**", file.path);
    if ((!matches && !is_below) || is_passed_over(file.path, matches ? path : path + "/*")) continue;
    const std::string name = last_part(file.path);
    if (matches && names_a_kind && !is_paperwork(name) && !is_derived_table(name)) named.insert(file.path);
    choice.files.push_back(std::move(file));
  }
  keep_main_kind(named, choice);
  if (!choice.files.empty()) return choice;
  throw Error(Cause::usage, "the dataset {} has no file {}{}{}", dataset,
              choice.left_out.empty() ? "or folder that matches " : "of a corpus in ", path,
              advice_on(choice.left_out));
}

}  // namespace corpusmill
