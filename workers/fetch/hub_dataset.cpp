#include "fetch/hub_dataset.h"

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "fetch/dataset_card.h"
#include "fetch/hub.h"
#include "fetch/retries.h"

namespace corpusmill {
namespace {

[[noreturn]] void refuse_as_no_hub(const std::string& url) {
  throw Error(Cause::error, "{} does not answer as a Hugging Face hub does. Check HF_ENDPOINT, and any proxy", url);
}

std::string_view token_advice() {
  return has_hub_token() ? "check that HF_TOKEN is valid and may read it" : "set HF_TOKEN to a token that may read it";
}

[[noreturn]] void refuse_as_gated(const std::string& dataset) {
  throw Error(Cause::usage, "the dataset {} is gated. Accept its terms at {}, and {}", dataset,
              hub_url("datasets/" + dataset), token_advice());
}

Json json_in(const HttpResponse& response) {
  return is_too_deep(response.body) ? Json() : Json::parse(response.body, nullptr, /*allow_exceptions=*/false);
}

/// The target in a header such as `<URL>; rel="next", <URL>; rel="last"`, or nothing.
std::string next_link(const std::string& header) {
  for (const std::string& link : split(header, '<')) {
    const size_t end = link.find('>');
    if (end == std::string::npos) continue;
    std::string parameters = ascii_lowercase(link.substr(end + 1));
    std::erase_if(parameters, [](char letter) { return letter == ' ' || letter == '"'; });
    if (parameters.find(";rel=next") != std::string::npos) return link.substr(0, end);
  }
  return "";
}

void add_files(const std::string& url, const Json& page, std::vector<HubFile>& files) {
  if (!page.is_array()) refuse_as_no_hub(url);
  try {
    for (const Json& entry : page) {
      if (entry.at("type") != "file") continue;
      const Json& content = entry.value("lfs", Json()).is_object() ? entry.at("lfs") : entry;
      const Json& size = content.contains("size") ? content.at("size") : entry.at("size");
      if (!size.is_number_unsigned()) refuse_as_no_hub(url);
      files.push_back({entry.at("path"), size, content.at("oid")});
    }
  } catch (const Json::exception&) {
    refuse_as_no_hub(url);
  }
}

}  // namespace

std::string HubDataset::commit() const {
  const std::string url = hub_url(fmt::format("api/datasets/{}/revision/{}", name_, url_encoded(revision_)));
  const auto response = get(url);
  if (!response) {
    throw Error(Cause::usage, "the hub has no dataset {} with the revision {}. Check both names", name_, revision_);
  }
  const Json answer = json_in(*response);
  const Json commit = answer.is_object() ? answer.value("sha", Json()) : Json();
  if (!commit.is_string() || !is_commit(commit.get<std::string>())) refuse_as_no_hub(url);
  return commit;
}

std::vector<HubConfig> HubDataset::configs() const {
  // The second takes the place of the first.
  std::vector<HubConfig> configs;
  for (const std::string file : {"README.md", ".huggingface.yaml"}) {
    const auto response = get(url_of(file));
    if (!response) continue;
    const std::string yaml = file == "README.md" ? front_matter(response->body) : response->body;
    if (auto found = configs_in(yaml, fmt::format("{} of {}", file, name_))) configs = std::move(*found);
  }
  return configs;
}

std::vector<HubFile> HubDataset::files_in(const std::string& folder, bool with_subfolders) const {
  std::string url = hub_url(fmt::format("api/datasets/{}/tree/{}{}{}?recursive={}", name_, url_encoded(revision_),
                                        folder.empty() ? "" : "/", url_encoded_path(folder), with_subfolders));
  std::vector<HubFile> files;
  for (std::set<std::string> pages; pages.insert(url).second;) {
    const auto response = get(url);
    if (!response && pages.size() == 1) return {};
    if (!response) {
      throw Error(Cause::error, "page {} of the list of {}'s files is missing. Try again", pages.size(), name_);
    }
    add_files(url, json_in(*response), files);
    // The hub shows a gated dataset's names to anyone, but masks its checksums, which must not be stored.
    if (std::ranges::any_of(files, [](const HubFile& file) { return file.checksum.starts_with('*'); })) {
      refuse_as_gated(name_);
    }
    const std::string link = next_link(response->header("link"));
    if (link.empty()) return files;
    const std::string next = resolve_url(response->last_url, link);
    if (next.empty()) break;
    url = next;
  }
  refuse_as_no_hub(url);
}

std::string HubDataset::url_of(const std::string& path) const {
  return hub_url(fmt::format("datasets/{}/resolve/{}/{}", name_, url_encoded(revision_), url_encoded_path(path)));
}

void HubDataset::refuse(const std::string& url, const HttpResponse& response) const {
  const std::string code = response.header("x-error-code");
  if (code == "GatedRepo") refuse_as_gated(name_);
  if (code == "RevisionNotFound") {
    throw Error(Cause::usage, "the dataset {} has no revision {}. Give a branch, tag or commit after the @", name_,
                revision_);
  }
  if (code == "RepoNotFound" || (response.status == 401 && is_at_hub(response.last_url))) {
    throw Error(Cause::usage, "the dataset {} was not found on the hub (HTTP {}). Check the name; if it is private, {}",
                name_, response.status, token_advice());
  }
  if (response.status == 403 && is_at_hub(response.last_url)) {
    throw Error(Cause::usage, "the hub refuses the dataset {} (HTTP 403). If it is gated or private, {}", name_,
                token_advice());
  }
  throw Error(Cause::bad_input, "cannot fetch {}: the server answers with status {}. Try again later", url,
              response.status);
}

std::optional<HttpResponse> HubDataset::get(const std::string& url) const {
  if (is_hub_offline()) {
    throw Error(Cause::usage,
                "HF_HUB_OFFLINE is set, and the output folder has no list of these files of {}. Unset it, or first run "
                "with --until download where the hub can be reached",
                name_);
  }
  HttpResponse response = send_patiently(request_for(url));
  if (response.status == 200) return response;
  const std::string code = response.header("x-error-code");
  if (response.status == 404 && (code.empty() || code == "EntryNotFound")) return std::nullopt;
  refuse(url, response);
}

}  // namespace corpusmill
