#include "fetch/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace corpusmill {
namespace {

size_t take_body(char* data, size_t /*one*/, size_t size, void* response) {
  static_cast<HttpResponse*>(response)->body.append(data, size);
  return size;
}

size_t take_header(char* data, size_t /*one*/, size_t size, void* response) {
  const std::string_view line(data, size);
  const size_t colon = line.find(':');
  const size_t start = line.find_first_not_of(" \r\n", colon + 1);
  if (colon == std::string_view::npos || start == std::string_view::npos) return size;
  std::string name(line.substr(0, colon));
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  static_cast<HttpResponse*>(response)->headers.try_emplace(
      name, line.substr(start, line.find_last_not_of(" \r\n") + 1 - start));
  return size;
}

/// Our libcurl knows only its own certificates, but a site behind a proxy has added to the system's.
const char* certificates() {
  for (const char* variable : {"CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"}) {
    if (const char* path = std::getenv(variable); path != nullptr && *path != '\0') return path;
  }
  for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"}) {
    if (fs::exists(path)) return path;
  }
  return nullptr;
}

}  // namespace

HttpResponse http_request(Method method, const std::string& url, const std::string& bearer_token) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(), curl_easy_cleanup);
  CURL* const curl = owner.get();
  HttpResponse response;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_NOBODY, method == Method::head ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "corpusmill");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 120L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  if (const char* path = certificates()) curl_easy_setopt(curl, CURLOPT_CAINFO, path);
  if (!bearer_token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, bearer_token.c_str());
  }
  if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK) {
    throw ConnectionFailure(Cause::error, "cannot fetch {}: {}", url, curl_easy_strerror(result));
  }
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

}  // namespace corpusmill
