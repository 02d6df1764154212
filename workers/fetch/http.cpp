#include "fetch/http.h"

#include <curl/curl.h>

#include <memory>

#include "base/host.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

struct Transfer {
  CURL* curl;
  HttpResponse response;
  BodySink sink;
  std::exception_ptr failure;

  /// Takes from libcurl what the answers so far have said.
  void read_head() {
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
    curl_off_t modified = 0;
    curl_easy_getinfo(curl, CURLINFO_FILETIME_T, &modified);
    response.modified = modified;
    long redirects = 0;
    curl_easy_getinfo(curl, CURLINFO_REDIRECT_COUNT, &redirects);
    for (int answer = 0; answer <= redirects; ++answer) {
      response.last_headers.clear();
      for (curl_header* header = nullptr;
           (header = curl_easy_nextheader(curl, CURLH_HEADER, answer, header)) != nullptr;) {
        response.headers.try_emplace(ascii_lowercase(header->name), header->value);
        response.last_headers[ascii_lowercase(header->name)] = header->value;
      }
    }
  }
};

size_t take_body(char* data, size_t /*one*/, size_t size, void* state) {
  Transfer& transfer = *static_cast<Transfer*>(state);
  try {
    if (transfer.response.status == 0) transfer.read_head();
    transfer.sink ? transfer.sink(transfer.response, {data, size}) : void(transfer.response.body.append(data, size));
  } catch (...) {
    transfer.failure = std::current_exception();
    return CURL_WRITEFUNC_ERROR;
  }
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
  Transfer transfer{curl, {}, sink, nullptr};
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
  curl_easy_setopt(curl, CURLOPT_FILETIME, 1L);
  if (const std::string path = certificates(); !path.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, path.c_str());
  if (!bearer_token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, bearer_token.c_str());
  }
  if (const CURLcode result = curl_easy_perform(curl); result != CURLE_OK) {
    if (transfer.failure) std::rethrow_exception(transfer.failure);
    throw ConnectionFailure(Cause::error, "cannot fetch {}: {}", url, curl_easy_strerror(result));
  }
  transfer.read_head();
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
