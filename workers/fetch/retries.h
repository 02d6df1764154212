#pragma once

#include <chrono>
#include <optional>

#include "fetch/http.h"

namespace corpusmill {

/// Whether the same request may well get another answer later.
bool is_passing_trouble(long status);

/// Decides whether one request is tried again, and when. It follows the hub's own client.
class Retries {
 public:
  struct Wait {
    std::chrono::seconds time;
    /// A line for the user.
    std::string notice;
  };

  /// Empty if the answer is final. Throws `ServerTrouble` if the server's trouble does not pass.
  std::optional<Wait> after(const std::string& url, const HttpResponse& response);
  /// Empty if it has failed too often.
  std::optional<Wait> after(const ConnectionFailure& failure);

 private:
  int refusals_ = 0;
  int failures_ = 0;
};

/// `http_send`, with retries and printed waits. A server that cannot be reached at all is not tried again.
HttpResponse send_patiently(const HttpRequest& request);

}  // namespace corpusmill
