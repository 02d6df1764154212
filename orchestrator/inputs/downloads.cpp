#include "inputs/downloads.h"

#include <set>

#include "base/atomic_file.h"
#include "base/checksum.h"
#include "base/log.h"
#include "base/strings.h"
#include "contract/run_folder.h"
#include "inputs/hub_address.h"
#include "system/installation.h"
#include "system/text.h"

namespace corpusmill {
namespace {

/// Each URL gets a folder, since two may end in the same name.
fs::path place_for(const std::string& address, const fs::path& output) {
  const std::string url = address.substr(0, address.find('#'));
  std::string name = fs::path(url.substr(0, url.find('?'))).filename();
  if (name.empty() || name.starts_with('.') || name.size() > 200) name = "download";
  return output / "downloads" / checksum_of(url).substr(0, 12) / name;
}

std::vector<WantedUrl> urls_of(const Settings& settings, const fs::path& output) {
  constexpr std::string_view kMark = "#sha256=";
  std::vector<WantedUrl> downloads;
  for (const std::string& address : settings.list("input.paths")) {
    if (!is_url(address)) continue;
    const size_t mark = address.find(kMark);
    downloads.push_back({address.substr(0, address.find('#')),
                         mark == std::string::npos ? "" : address.substr(mark + kMark.size()),
                         place_for(address, output)});
  }
  const std::vector<std::string> checksums = settings.list("input.sha256");
  if (!checksums.empty() && checksums.size() != downloads.size()) {
    throw Error(Cause::usage, "--sha256 gives {} for {}. Give one for each, in order",
                count_of(checksums.size(), "checksum"), count_of(downloads.size(), "URL"));
  }
  for (size_t i = 0; i < downloads.size(); ++i) {
    std::string& sum = downloads[i].sha256;
    sum = ascii_lowercase(checksums.empty() ? sum : checksums[i]);
    if (!sum.empty() && (sum.size() != 64 || sum.find_first_not_of("0123456789abcdef") != std::string::npos)) {
      throw Error(Cause::usage, "the SHA-256 of {} must be 64 hexadecimal digits, not {}", downloads[i].url, sum);
    }
  }
  std::set<std::string> places;
  std::erase_if(downloads, [&places](const WantedUrl& wanted) { return !places.insert(wanted.path).second; });
  return downloads;
}

bool is_checked(const WantedHubFile& wanted) {
  const auto status = file_status(wanted.path);
  return status && status->size == wanted.file.size && status->modified_ns == wanted.modified * 1'000'000'000;
}

}  // namespace

bool has_remote_input(const Settings& settings) { return std::ranges::any_of(settings.list("input.paths"), is_remote); }

Downloads::Downloads(Settings settings, fs::path output)
    : settings_(std::move(settings)), output_(std::move(output)), hub_(settings_, output_) {}

std::vector<std::string> Downloads::input_paths() const {
  std::vector<std::string> paths = settings_.list("input.paths");
  for (std::string& path : paths) {
    if (is_url(path)) path = place_for(path, output_);
  }
  return paths;
}

ListingRules Downloads::listing_rules(bool asks_servers) {
  if (!asks_servers) return stored_rules();
  list();
  ListingRules rules = stored_rules();
  rules.takes_promises = true;
  for (const WantedUrl& wanted : urls_of(settings_, output_)) {
    if (fs::exists(wanted.path)) continue;
    const uint64_t size = ask_worker("fetch", {{"url", wanted.url}}).at("size");
    rules.promised[wanted.path] = std::max(size, uint64_t{1});
  }
  return rules;
}

void Downloads::fetch() const {
  hub_.keep();
  DownloadList list{urls_of(settings_, output_), wanted_hub_files(), output_ / "downloads" / ".partial"};
  std::erase_if(list.hub_files, is_checked);
  if (list.size() == 0) return;
  if (!list.hub_files.empty()) {
    uint64_t bytes = 0;
    for (const WantedHubFile& wanted : list.hub_files) bytes += wanted.file.size;
    log("fetching {} in {} from the hub", size_text(bytes), count_of(list.hub_files.size(), "file"));
    if (const uint64_t room = fs::space(output_).available; bytes > room) {
      log("warning: {} has only {} free. --percentage or --pattern takes a part of a dataset", output_.string(),
          size_text(room));
    }
  }
  // It is too long for a command line.
  const fs::path file = RunFolder(output_).state() / "download-list";
  write_file(file, to_text(list), /*durable=*/false);
  ask_worker("fetch", {{"list", file.string()}});
  fs::remove(file);
}

DownloadTally Downloads::tally() const {
  DownloadTally tally;
  tally.is_listed = hub_.is_complete();
  const auto add = [&tally](const std::string& path, uint64_t size, bool is_whole) {
    ++tally.files;
    tally.bytes += size;
    if (!is_whole) tally.missing.push_back(path);
  };
  for (const WantedUrl& wanted : urls_of(settings_, output_)) {
    const auto status = file_status(wanted.path);
    add(wanted.path, status ? status->size : 0, status.has_value());
  }
  if (!tally.is_listed) return tally;
  for (const WantedHubFile& wanted : wanted_hub_files()) add(wanted.path, wanted.file.size, is_checked(wanted));
  return tally;
}

std::vector<std::string> Downloads::descriptions() const {
  std::vector<std::string> lines;
  for (const auto& [address, listing] : hub_.of_input()) lines.push_back(listing->description());
  return lines;
}

ListingRules Downloads::stored_rules() const {
  return {.pattern = settings_.text("input.pattern"),
          .like_tiny_llama = settings_.text("output.format") == "packed",
          .file_fraction = settings_.real("input.file_fraction"),
          .split = settings_.text("input.hf_split"),
          .output = output_,
          .on_hub = hub_.of_input()};
}

std::vector<WantedHubFile> Downloads::wanted_hub_files() const {
  ListingRules rules = stored_rules();
  if (rules.on_hub.empty()) return {};
  rules.takes_promises = true;
  for (const WantedUrl& wanted : urls_of(settings_, output_)) rules.promised[wanted.path] = 1;
  std::vector<std::string> paths = input_paths();
  // Only a fraction depends on the other paths.
  if (rules.file_fraction == 1) std::erase_if(paths, [](const std::string& path) { return !is_hub_address(path); });
  std::set<std::string> read;
  for (Source& file : list_input(paths, rules).files) read.insert(std::move(file.path));

  std::vector<WantedHubFile> wanted;
  for (const auto& [address, listing] : rules.on_hub) {
    const std::string dataset = HubAddress::parse(address).dataset;
    const fs::path folder = listing->folder(output_);
    for (const HubFile& file : listing->choice.files) {
      const std::string path = folder / file.path;
      if (read.erase(path) > 0) wanted.push_back({dataset, listing->commit, file, path, listing->first_used});
    }
  }
  return wanted;
}

}  // namespace corpusmill
