#include "fetch/retries.h"

#include <curl/curl.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "base/log.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

constexpr int kMostRefusals = 5;
constexpr int kMostFailures = 2;
/// The hub's limits are for five minutes. A command that is silent for much longer seems to hang.
constexpr uint64_t kLongestWait = 900;

/// The number after `key` in a header such as `"api";r=0;t=55`.
std::optional<uint64_t> limit_parameter(const std::string& header, std::string_view key) {
  for (std::string part : split(header.substr(0, header.find(',')), ';')) {
    std::erase(part, ' ');
    if (part.starts_with(key)) return parse_whole(part.substr(key.size()));
  }
  return std::nullopt;
}

std::optional<uint64_t> seconds_asked_for(const HttpResponse& response) {
  const std::string limit = response.header("ratelimit");
  if (response.status == 429 && limit_parameter(limit, "r=").value_or(0) == 0) {
    // It is rounded down, so 0 would use up all retries before the limit ends.
    if (const auto seconds = limit_parameter(limit, "t=")) return std::max(*seconds, uint64_t{1});
  }
  const std::string after = response.header("retry-after");
  if (const auto seconds = parse_whole(after)) return seconds;
  const time_t moment = curl_getdate(after.c_str(), nullptr);
  if (moment < 0) return std::nullopt;
  return std::max<time_t>(moment - std::time(nullptr), 0);
}

uint64_t backoff_seconds(int earlier_waits) { return std::min(1U << static_cast<unsigned>(earlier_waits), 8U); }

Retries::Wait wait_of(uint64_t seconds, std::string_view problem) {
  return {std::chrono::seconds(seconds), fmt::format("{}; trying again in {} s", problem, seconds)};
}

}  // namespace

bool is_passing_trouble(long status) {
  // 501 and 505 say that the server will never understand the request.
  return status == 408 || status == 429 || (status / 100 == 5 && status != 501 && status != 505);
}

std::optional<Retries::Wait> Retries::after(const std::string& url, const HttpResponse& response) {
  if (!is_passing_trouble(response.status)) return std::nullopt;
  const std::string problem = fmt::format("cannot fetch {}: the server answers with status {}{}", url, response.status,
                                          response.status == 429 ? " (too many requests)" : "");
  if (refusals_ == kMostRefusals) {
    throw ServerTrouble(Cause::error, "{}, also after {} retries. Run again later", problem, kMostRefusals);
  }
  const uint64_t seconds = seconds_asked_for(response).value_or(backoff_seconds(refusals_));
  if (seconds > kLongestWait) {
    throw ServerTrouble(Cause::error, "{}, and asks us to wait for {} s. Run again after that", problem, seconds);
  }
  ++refusals_;
  return wait_of(seconds, problem);
}

std::optional<Retries::Wait> Retries::after(const ConnectionFailure& failure) {
  if (failures_ == kMostFailures) return std::nullopt;
  return wait_of(backoff_seconds(failures_++), failure.what());
}

HttpResponse send_patiently(const HttpRequest& request) {
  for (Retries retries;;) {
    std::optional<Retries::Wait> wait;
    try {
      HttpResponse response = http_send(request);
      wait = retries.after(request.url, response);
      if (!wait) return response;
    } catch (const BrokenTransfer& failure) {
      wait = retries.after(failure);
      if (!wait) throw;
    }
    log("{}", wait->notice);
    std::this_thread::sleep_for(wait->time);
  }
}

}  // namespace corpusmill
