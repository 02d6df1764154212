#pragma once

#include <map>
#include <string>

#include "task/error.h"

namespace corpusmill {

struct HttpResponse {
  long status = 0;
  std::string body;
  /// By lower-case name. Of a header that several redirects sent, the first.
  std::map<std::string, std::string> headers;
};

/// The server could not be reached, or the transfer broke off.
class ConnectionFailure : public Error {
 public:
  using Error::Error;
};

enum class Method : uint8_t { get, head };

/// Follows redirects. The token, if any, goes to the first host only.
HttpResponse http_request(Method method, const std::string& url, const std::string& bearer_token);

}  // namespace corpusmill
