#include "fetch/http.h"

#include <curl/curl.h>

#include <cstdlib>
#include <memory>

#include "base/host.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

struct Transfer {
  HttpResponse response;
  BodySink sink;
  std::exception_ptr failure;
};

size_t take_body(char* data, size_t /*one*/, size_t size, void* state) {
  Transfer& transfer = *static_cast<Transfer*>(state);
  try {
    transfer.sink ? transfer.sink(transfer.response, {data, size}) : void(transfer.response.body.append(data, size));
  } catch (...) {
    transfer.failure = std::current_exception();
    return CURL_WRITEFUNC_ERROR;
  }
  return size;
}

size_t take_header(char* data, size_t /*one*/, size_t size, void* state) {
  HttpResponse& response = static_cast<Transfer*>(state)->response;
  const std::string line(data, size);
  if (line.starts_with("HTTP/")) {
    response.status = std::strtol(line.c_str() + line.find(' ') + 1, nullptr, 10);
    response.last_headers.clear();
    return size;
  }
  const size_t colon = line.find(':');
  const size_t start = line.find_first_not_of(" \r\n", colon + 1);
  if (colon == std::string_view::npos || start == std::string_view::npos) return size;
  const std::string name = ascii_lowercase(line.substr(0, colon));
  const std::string value = line.substr(start, line.find_last_not_of(" \r\n") + 1 - start);
  if (name == "last-modified") response.modified = curl_getdate(value.c_str(), nullptr);
  response.headers.try_emplace(name, value);
  response.last_headers[name] = value;
  return size;
}

/// Our libcurl knows only its own certificates, but a site behind a proxy has added to the system's.
std::string certificates() {
  const std::string debian = "/etc/ssl/certs/ca-certificates.crt";
  const std::string red_hat = "/etc/pki/tls/certs/ca-bundle.crt";
  return environment_variable({"CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"}, fs::exists(debian)    ? debian
                                                                                         : fs::exists(red_hat) ? red_hat
                                                                                                               : "");
}

HttpResponse perform(Method method, const std::string& url, const std::string& bearer_token,
                     const std::vector<std::string>& headers, const BodySink& sink) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(), curl_easy_cleanup);
  CURL* const curl = owner.get();
  Transfer transfer{{}, sink, nullptr};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> lines(nullptr, curl_slist_free_all);
  for (const std::string& header : headers) lines.reset(curl_slist_append(lines.release(), header.c_str()));
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines.get());
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_NOBODY, method == Method::head ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "corpusmill");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 120L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  if (const std::string path = certificates(); !path.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, path.c_str());
  if (!bearer_token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, bearer_token.c_str());
  }
  if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK) {
    if (transfer.failure) std::rethrow_exception(transfer.failure);
    throw ConnectionFailure(Cause::error, "cannot fetch {}: {}", url, curl_easy_strerror(result));
  }
  return std::move(transfer.response);
}

}  // namespace

HttpResponse http_request(Method method, const std::string& url, const std::string& bearer_token) {
  return perform(method, url, bearer_token, {}, {});
}

HttpResponse http_stream(const std::string& url, const std::vector<std::string>& headers, const BodySink& sink) {
  return perform(Method::get, url, "", headers, sink);
}

}  // namespace corpusmill
