#pragma once

#include "contract/downloads.h"
#include "fetch/http.h"

namespace corpusmill {

/// One revision of a dataset on the hub.
class HubDataset {
 public:
  /// `name` is OWNER/NAME.
  HubDataset(std::string name, std::string revision) : name_(std::move(name)), revision_(std::move(revision)) {}

  std::string commit() const;
  /// None if its card names none.
  std::vector<HubConfig> configs() const;
  /// In the hub's order. None if there is no such folder.
  std::vector<HubFile> files_in(const std::string& folder, bool with_subfolders) const;

  std::string url_of(const std::string& path) const;
  /// Throws what the user can do about an answer that is not the thing asked for.
  [[noreturn]] void refuse(const std::string& url, const HttpResponse& response) const;

 private:
  /// Empty if the dataset has no such file or folder.
  std::optional<HttpResponse> get(const std::string& url) const;

  std::string name_;
  std::string revision_;
};

}  // namespace corpusmill
