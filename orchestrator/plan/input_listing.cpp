#include "plan/input_listing.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <span>
#include <unordered_set>

#include "system/text.h"
#include "task/file.h"
#include "task/file_kind.h"
#include "task/run_folder.h"

namespace corpusmill {
namespace {

bool matches_parts(std::span<const std::string> pattern, std::span<const std::string> path) {
  if (pattern.empty()) return path.empty();
  if (pattern.front() == "**" && matches_parts(pattern.subspan(1), path)) return true;
  return !path.empty() && fnmatch(pattern.front().c_str(), path.front().c_str(), 0) == 0 &&
         matches_parts(pattern.subspan(pattern.front() == "**" ? 0 : 1), path.subspan(1));
}

/// What comes with a downloaded corpus but is not part of it.
bool is_paperwork(const std::string& name) {
  return std::ranges::any_of(
      std::array{"readme*.md", "readme*.txt", "readme*.rst", "licen[cs]e.*", "*sha256*.txt", "*md5*.txt",
                 "checksum*.txt", "dataset_info*.json", "manifest.json", "metadata.json"},
      [&](const char* pattern) { return fnmatch(pattern, name.c_str(), FNM_CASEFOLD) == 0; });
}

bool is_run_output(std::string_view name) {
  return std::ranges::count(std::array{"text_shards", "tokenized_shards", "model", "logs", "tokenizer.json",
                                       "tokenizer.model", "tokenizer_stats.txt"},
                            name) > 0;
}

class Lister {
 public:
  Lister(std::string pattern, fs::path output) : pattern_(std::move(pattern)), output_(std::move(output)) {}

  void add(const fs::path& path) {
    const auto status = file_status(path);
    if (!status) throw Error(Cause::usage, "the input {} does not exist", path.string());
    if (status->is_directory) {
      walk(path.string(), "");
    } else if (status->is_regular) {
      keep(path.filename(), path.string(), *status);
    } else {
      throw Error(Cause::usage, "the input {} is not a file or folder; save a pipe's data to a file first",
                  path.string());
    }
  }

  InputListing take() { return std::move(listing_); }

 private:
  void walk(const std::string& folder, const std::string& prefix) {
    const fs::path real = fs::canonical(folder);
    if (!visited_.insert(real).second) return;
    std::error_code code;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder, code)) names.push_back(entry.path().filename());
    if (code) throw Error(Cause::usage, "cannot list the input folder {}: {}", folder, code.message());
    std::ranges::sort(names, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
    const bool is_run = std::ranges::count(names, RunFolder::kStateName) > 0;

    for (const std::string& name : names) {
      if (name.starts_with('.') || (is_run && is_run_output(name))) continue;
      if (real == output_ && is_run_output(name)) {
        // Once the run has started, these could not be told from its own.
        listing_.left_out.push_back(prefix + name);
        continue;
      }
      const std::string path = fmt::format("{}/{}", folder, name);
      const std::string relative = prefix + name;
      const auto status = file_status(path);
      if (status && status->is_directory) {
        walk(path, relative + "/");
      } else if (!is_wanted(name, relative)) {
        listing_.left_out.push_back(relative);
      } else if (status && status->is_regular) {
        keep(relative, path, *status);
      } else {
        throw Error(Cause::usage, "{} is a broken link or not a file. Remove it, or leave it out with --pattern", path);
      }
    }
  }

  bool is_wanted(const std::string& name, const std::string& relative) const {
    if (!pattern_.empty()) return matches_pattern(pattern_, relative);
    const FileKind kind = file_kind(name);
    return kind.codec != Codec::none || (kind.content != Content::unknown && !is_paperwork(name));
  }

  void keep(std::string name, std::string path, const FileStatus& status) {
    const bool ascii = std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; });
    if (!ascii && !is_utf8(path)) throw Error(Cause::usage, "the name of {} is not valid UTF-8. Rename it", path);
    if (paths_.insert(path).second) {
      listing_.files.push_back({std::move(name), std::move(path), status.size, status.modified_ns});
    }
  }

  std::string pattern_;
  fs::path output_;
  std::set<fs::path> visited_;
  std::unordered_set<std::string> paths_;
  InputListing listing_;
};

}  // namespace

uint64_t InputListing::bytes() const {
  uint64_t total = 0;
  for (const Source& file : files) total += file.size;
  return total;
}

bool matches_pattern(std::string_view pattern, std::string_view relative_path) {
  const size_t close = pattern.find('}');
  const size_t open = pattern.rfind('{', close);
  if (close != std::string_view::npos && open != std::string_view::npos) {
    return std::ranges::any_of(split(pattern.substr(open + 1, close - open - 1), ','), [&](const std::string& option) {
      return matches_pattern(fmt::format("{}{}{}", pattern.substr(0, open), option, pattern.substr(close + 1)),
                             relative_path);
    });
  }
  if (pattern.find('/') == std::string_view::npos) relative_path.remove_prefix(relative_path.rfind('/') + 1);
  return matches_parts(split(pattern, '/'), split(relative_path, '/'));
}

InputListing list_input(const std::vector<std::string>& paths, const std::string& pattern, const fs::path& output) {
  if (paths.empty()) throw Error(Cause::usage, "--input is required: the file or folder of text to read");
  Lister lister(pattern, fs::weakly_canonical(output));
  for (const std::string& path : paths) lister.add(path);
  InputListing listing = lister.take();
  if (listing.files.empty()) {
    throw Error(Cause::usage, "there is no input in {}: no file {}{}", paths.front(),
                pattern.empty() ? "is named .jsonl, .json, .txt, .md, .rst, .zst or .gz" : "matches " + pattern,
                listing.left_out.empty()
                    ? ""
                    : fmt::format(". To read files such as {}, choose them with --pattern", listing.left_out.front()));
  }
  if (listing.bytes() == 0) throw Error(Cause::usage, "there is no input in {}: every file is empty", paths.front());
  return listing;
}

}  // namespace corpusmill
