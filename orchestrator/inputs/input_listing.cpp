#include "inputs/input_listing.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/corpus_names.h"
#include "base/file.h"
#include "base/file_kind.h"
#include "inputs/folder_order.h"
#include "inputs/own_names.h"
#include "inputs/wildcard.h"

namespace corpusmill {
namespace {

/// A run's JSONL may be the next run's input, but these never are.
bool is_run_product(std::string_view name) { return std::ranges::count(kRunProducts, name) > 0; }

/// Which of a folder's files to take.
struct Choice {
  std::string pattern;
  bool is_anchored = false;

  bool takes(const std::string& name, const std::string& relative) const {
    if (is_derived_table(name)) return false;
    if (!pattern.empty()) {
      return matches_pattern(pattern, is_anchored || pattern.find('/') != std::string::npos ? relative : name);
    }
    return membership_of(name) == Membership::yes;
  }
};

class Lister {
 public:
  explicit Lister(const ListingRules& rules)
      : rules_(rules),
        output_(fs::weakly_canonical(rules.output)),
        own_names_(OwnNames::read(RunFolder(rules.output)).stages) {
    listing_.has_no_folder = true;
  }

  void add(const fs::path& path) {
    const auto first = static_cast<ptrdiff_t>(listing_.files.size());
    named_ = fs::weakly_canonical(path);
    if (const auto promise = rules_.promised.find(path); promise != rules_.promised.end()) {
      keep(path.filename(), path, {.size = promise->second});
    } else if (const auto status = file_status(path)) {
      add_existing(path, status->is_directory ? "" : path.filename());
    } else {
      add_wildcard(path);
    }
    leave_out_other_runs(static_cast<size_t>(first));
    if (rules_.like_tiny_llama) {
      std::ranges::sort(listing_.files.begin() + first, listing_.files.end(), {}, &Source::path);
    }
    listing_.path_ends.push_back(listing_.files.size());
  }

  InputListing take() { return std::move(listing_); }

 private:
  void add_existing(const fs::path& path, const std::string& name) {
    const FileStatus status = file_status(path).value_or(FileStatus{});
    if (status.is_directory) {
      listing_.has_no_folder = false;
      walk(path.string(), name.empty() ? "" : name + "/", choice_for(path),
           /*choose_from=*/name.empty() ? 0 : name.size() + 1);
    } else if (status.is_regular) {
      keep(name, path.string(), status);
    } else {
      throw Error(Cause::usage, "the input {} is not a file or folder; save a pipe's data to a file first",
                  path.string());
    }
  }

  void add_wildcard(const fs::path& path) {
    const auto [folder, pattern] = split_wildcard(path);
    if (pattern.empty()) throw InputAbsent(Cause::usage, "the input {} does not exist", path.string());
    const size_t before = listing_.files.size();
    if (pattern.find("**") == std::string::npos) {
      std::set<fs::path> looked_at;
      for (const fs::path& match : expand_wildcard(folder, pattern)) {
        if (is_derived_table(match.filename()) || is_paperwork(match.filename())) {
          listing_.left_out.push_back(match.lexically_relative(folder));
        } else if (!is_own(match)) {
          for (fs::path above = match.parent_path(); above != folder && looked_at.insert(above).second;
               above = above.parent_path()) {
            if (above != output_ && fs::exists(RunFolder(above).state())) note_other_run(above);
          }
          add_existing(match, match.lexically_relative(folder));
        }
      }
    } else if (fs::is_directory(folder)) {
      walk(folder.string(), "", {pattern, /*is_anchored=*/true}, 0);
    }
    if (listing_.files.size() == before) {
      throw InputAbsent(Cause::usage, "no new file matches the input {}", path.string());
    }
  }

  /// Another run's outputs would give its documents twice. If they are all that a path holds, they are what is meant.
  void leave_out_other_runs(size_t first) {
    std::vector<Source>& files = listing_.files;
    const auto is_theirs = [this](const Source& file) { return of_other_runs_.contains(file.path); };
    const auto added = std::span(files).subspan(first);
    if (!of_other_runs_.empty() && std::ranges::any_of(added, is_theirs) && !std::ranges::all_of(added, is_theirs)) {
      for (const Source& file : added) {
        if (is_theirs(file)) paths_.erase(file.path);
      }
      files.erase(std::remove_if(files.begin() + static_cast<ptrdiff_t>(first), files.end(), is_theirs), files.end());
      listing_.warnings.push_back(
          fmt::format("the outputs of the run in {}{} are not read. To read them, name that folder in --input",
                      other_runs_.front().string(), other_runs_.size() > 1 ? " and of other runs" : ""));
    }
    of_other_runs_.clear();
    other_runs_.clear();
  }

  void note_other_run(const std::string& folder) {
    other_runs_.emplace_back(folder);
    for (const auto& [name, stage] : OwnNames::read(RunFolder(folder)).stages) {
      of_other_runs_.insert(fs::path(folder) / name);
    }
  }

  Choice choice_for(const fs::path& folder) const {
    const bool prefers_parquet =
        rules_.like_tiny_llama && rules_.pattern.empty() && !expand_wildcard(folder, "*.parquet").empty();
    return {prefers_parquet ? "*.parquet" : rules_.pattern, rules_.like_tiny_llama};
  }

  bool is_own(const fs::path& path) const { return own_names_.contains(path.lexically_relative(output_)); }

  /// Names are `prefix` and the path below it; `choice` sees them from `choose_from` on.
  void walk(const std::string& folder, const std::string& prefix, const Choice& choice, size_t choose_from) {
    const fs::path real = fs::canonical(folder);
    // A link may lead back to a folder above.
    if (!visited_.emplace(real, choice.pattern).second) return;
    const FolderOrder order = FolderOrder::of(folder);
    std::ranges::copy(order.warnings, std::back_inserter(listing_.warnings));
    for (const std::string& name : order.not_corpus) listing_.left_out.push_back(prefix + name);
    const bool is_run = std::ranges::count(order.names, RunFolder::kStateName) > 0;
    if (is_run && real != named_ && real != output_) note_other_run(folder);

    for (const std::string& name : order.names) {
      if (name.starts_with('.') || (is_run && is_run_product(name)) || (real == output_ && own_names_.contains(name))) {
        continue;
      }
      const std::string path = fmt::format("{}/{}", folder, name);
      const std::string relative = prefix + name;
      const auto status = file_status(path);
      // Once the run has started, these could not be told from its own.
      const bool is_reserved = real == output_ && is_run_product(name);
      if (status && status->is_directory && !is_reserved) {
        walk(path, relative + "/", choice, choose_from);
      } else if (is_reserved || !choice.takes(name, relative.substr(choose_from))) {
        listing_.left_out.push_back(relative);
      } else if (status && status->is_regular) {
        keep(relative, path, *status);
      } else {
        throw Error(Cause::usage, "{} is a broken link or not a file. Remove it, or leave it out with --pattern", path);
      }
    }
  }

  void keep(std::string name, std::string path, const FileStatus& status) {
    const bool ascii = std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; });
    if (!ascii && !is_utf8(path)) throw Error(Cause::usage, "the name of {} is not valid UTF-8. Rename it", path);
    if (paths_.insert(path).second) {
      listing_.files.push_back({std::move(name), std::move(path), status.size, status.modified_ns});
    }
  }

  const ListingRules& rules_;
  fs::path output_;
  std::map<std::string, std::string> own_names_;
  /// Of the path that is being added: the folder that it names, and the files that other runs below it wrote.
  fs::path named_;
  std::set<fs::path> of_other_runs_;
  std::vector<fs::path> other_runs_;
  std::set<std::pair<fs::path, std::string>> visited_;
  std::unordered_set<std::string> paths_;
  InputListing listing_;
};

/// A link beside its target, or a file beside its compressed copy, would give every document twice.
void warn_of_copies(InputListing& listing) {
  std::unordered_map<std::string, const Source*> seen;
  for (const Source& file : listing.files) {
    fs::path path = fs::is_symlink(file.path) ? fs::canonical(file.path) : fs::path(file.path);
    if (file_kind(path.native()).codec != Codec::none) path.replace_extension();
    const auto [first, added] = seen.emplace(path, &file);
    if (added) continue;
    listing.warnings.push_back(
        fmt::format("{} and {} seem to hold the same text, and both are read. Choose with --pattern, or add --dedup",
                    first->second->name, file.name));
    return;
  }
}

void keep_fraction(double fraction, InputListing& listing) {
  const size_t kept = std::max<size_t>(1, static_cast<size_t>(static_cast<double>(listing.files.size()) * fraction));
  for (size_t file = kept; file < listing.files.size(); ++file) listing.left_out.push_back(listing.files[file].name);
  listing.files.resize(kept);
  for (size_t& end : listing.path_ends) end = std::min(end, kept);
}

}  // namespace

uint64_t InputListing::bytes() const {
  uint64_t total = 0;
  for (const Source& file : files) total += file.size;
  return total;
}

InputListing list_input(const std::vector<std::string>& paths, const ListingRules& rules) {
  if (paths.empty()) throw Error(Cause::usage, "--input is required: the file or folder of text to read");
  Lister lister(rules);
  for (const std::string& path : paths) lister.add(path);
  InputListing listing = lister.take();
  if (listing.files.empty()) {
    throw InputAbsent(
        Cause::usage, "there is no input in {}: no file {}{}", paths.front(),
        rules.pattern.empty() ? "is named .jsonl, .json, .txt, .md, .rst, .parquet, .arrow, .zst, .gz, .xz or .bz2"
                              : "matches " + rules.pattern,
        listing.left_out.empty()
            ? ""
            : fmt::format(". To read files such as {}, choose them with --pattern", listing.left_out.front()));
  }
  for (size_t path = 0; path < paths.size(); ++path) {
    if (listing.path_ends[path] == (path == 0 ? 0 : listing.path_ends[path - 1])) {
      listing.warnings.push_back(fmt::format("the input {} adds no file", paths[path]));
    }
  }
  keep_fraction(rules.file_fraction, listing);
  warn_of_copies(listing);
  if (listing.bytes() == 0) throw Error(Cause::usage, "there is no input in {}: every file is empty", paths.front());
  return listing;
}

}  // namespace corpusmill
