#include "inputs/downloads.h"

#include "base/checksum.h"
#include "base/strings.h"
#include "system/installation.h"
#include "system/text.h"

namespace corpusmill {
namespace {

struct Download {
  std::string url;
  std::string sha256;
  fs::path path;
};

/// Each URL gets a folder, since two may end in the same name.
fs::path place_for(const std::string& address, const fs::path& output) {
  const std::string url = address.substr(0, address.find('#'));
  std::string name = fs::path(url.substr(0, url.find('?'))).filename();
  if (name.empty() || name.starts_with('.') || name.size() > 200) name = "download";
  return output / "downloads" / checksum_of(url).substr(0, 12) / name;
}

std::vector<Download> downloads_of(const Settings& settings, const fs::path& output) {
  constexpr std::string_view kMark = "#sha256=";
  std::vector<Download> downloads;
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
  return downloads;
}

}  // namespace

std::vector<std::string> local_input_paths(const Settings& settings, const fs::path& output) {
  std::vector<std::string> paths = settings.list("input.paths");
  for (std::string& path : paths) {
    if (is_url(path)) path = place_for(path, output);
  }
  return paths;
}

void download_input(const Settings& settings, const fs::path& output) {
  for (const auto& [url, sha256, path] : downloads_of(settings, output)) {
    ask_worker("fetch", {{"url", url}, {"sha256", sha256}, {"path", path.string()}});
  }
}

std::map<std::string, uint64_t> promised_downloads(const Settings& settings, const fs::path& output) {
  std::map<std::string, uint64_t> sizes;
  for (const auto& [url, sha256, path] : downloads_of(settings, output)) {
    if (!fs::exists(path)) {
      sizes[path] = std::max(ask_worker("fetch", {{"url", url}}).at("size").get<uint64_t>(), uint64_t{1});
    }
  }
  return sizes;
}

}  // namespace corpusmill
