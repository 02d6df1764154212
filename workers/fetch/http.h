#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"

namespace corpusmill {

struct HttpResponse {
  long status = 0;
  std::string body;
  /// By lower-case name. Of a header that several redirects sent, the first.
  std::map<std::string, std::string> headers;
  /// Those of the last answer alone.
  std::map<std::string, std::string> last_headers;
  /// In seconds since 1970; not above 0 if unknown.
  int64_t modified = 0;

  /// From the last answer; empty if it had none.
  std::string header(const std::string& name) const { return last_headers.contains(name) ? last_headers.at(name) : ""; }
};

/// The server could not be reached, or the transfer broke off.
class ConnectionFailure : public Error {
 public:
  using Error::Error;
};

enum class Method : uint8_t { get, head };

/// Follows redirects. The token, if any, goes to the first host only.
HttpResponse http_request(Method method, const std::string& url, const std::string& bearer_token);

/// Takes the next bytes of a body. What it throws ends the transfer and is passed on.
using BodySink = std::function<void(const HttpResponse& head, std::string_view bytes)>;
/// A GET whose body is not held in memory. `headers` are whole lines.
HttpResponse http_stream(const std::string& url, const std::vector<std::string>& headers, const BodySink& sink);

}  // namespace corpusmill
