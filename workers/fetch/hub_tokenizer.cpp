#include "fetch/hub_tokenizer.h"

#include <algorithm>
#include <vector>

#include "base/atomic_file.h"
#include "base/host.h"
#include "base/tokenizer_files.h"
#include "fetch/hub.h"
#include "fetch/retries.h"

namespace corpusmill {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find_first_of("\r\n")); }

class Repository {
 public:
  explicit Repository(std::string name) : name_(std::move(name)) {
    std::string folder = "models--" + name_;
    if (const size_t slash = folder.find('/'); slash != std::string::npos) folder.replace(slash, 1, "--");
    cache_ = fs::absolute(environment_variable({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}, hub_home() / "hub")) / folder;
  }

  std::optional<fs::path> cached() const {
    const std::string commit = first_line(read_file_if_exists(cache_ / "refs" / "main").value_or(""));
    const auto is_there = [&](const char* file) { return fs::exists(cache_ / "snapshots" / commit / file); };
    return is_commit(commit) && std::ranges::any_of(kTokenizerFiles, is_there)
               ? std::optional(cache_ / "snapshots" / commit)
               : std::nullopt;
  }

  fs::path download() {
    const auto* main = std::ranges::find_if(kTokenizerFiles, [this](const char* file) {
      return fetch(file) && (std::string_view(file) != "vocab.json" || fetch("merges.txt"));
    });
    if (main == kTokenizerFiles.end()) {
      throw Error(Cause::usage,
                  "the tokenizer {} is not a file or folder here, and the hub has no tokenizer of that name", name_);
    }
    for (const char* file : kTokenizerConfigFiles) fetch(file);
    if (read_file_if_exists(cache_ / "refs" / "main") != commit_) write_file(cache_ / "refs" / "main", commit_);
    return cache_ / "snapshots" / commit_;
  }

 private:
  /// Returns false if the repository has no such file. After the first, all come from that one's commit.
  bool fetch(const char* file) {
    if (commit_.empty()) {
      std::optional<HttpResponse> found = request(Method::head, "main", file);
      if (!found) return false;
      commit_ = found->headers["x-repo-commit"];
      if (!is_commit(commit_)) {
        throw ConnectionFailure(Cause::error, "the server named no commit, so it is no Hugging Face hub");
      }
    }
    const fs::path path = cache_ / "snapshots" / commit_ / file;
    if (fs::exists(path)) return true;
    const std::optional<HttpResponse> response = request(Method::get, commit_, file);
    if (response) write_file(path, response->body);
    return response.has_value();
  }

  std::optional<HttpResponse> request(Method method, std::string_view revision, const char* file) const {
    const std::string url = hub_url(fmt::format("{}/resolve/{}/{}", name_, revision, file));
    // With a copy to fall back on, a busy hub is not worth waiting for.
    HttpResponse response = cached() ? http_send(request_for(url, method)) : send_patiently(request_for(url, method));
    // Some mirrors refuse what they lack.
    if (response.status == 404 || (response.status == 403 && !commit_.empty())) return std::nullopt;
    if (response.status == 401 || response.status == 403) {
      throw Error(Cause::usage,
                  "the tokenizer {} is not a file or folder here, and the hub refuses it (HTTP {}). Check the name; a "
                  "gated or private model needs HF_TOKEN",
                  name_, response.status);
    }
    if (response.status != 200) throw ConnectionFailure(Cause::error, "cannot fetch {}: HTTP {}", url, response.status);
    return response;
  }

  std::string name_;
  fs::path cache_;
  std::string commit_;
};

}  // namespace

fs::path fetch_tokenizer(const std::string& name) {
  Repository repository(name);
  std::string obstacle = "HF_HUB_OFFLINE is set";
  try {
    if (!is_hub_offline()) return repository.download();
  } catch (const ConnectionFailure& failure) {
    obstacle = failure.what();
  } catch (const Error&) {
    // A shared cache may be read-only, or hold a gated model that someone else has fetched.
    if (!repository.cached()) throw;
  }
  if (const auto folder = repository.cached()) return *folder;
  throw Error(Cause::usage, "the tokenizer {} is not a file or folder here, nor in the Hugging Face cache, and {}",
              name, obstacle);
}

}  // namespace corpusmill
