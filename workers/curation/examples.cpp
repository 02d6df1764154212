#include "curation/examples.h"

#include <cmath>

#include "base/unicode/utf8.h"
#include "curation/personal_data.h"

namespace corpusmill {
namespace {

constexpr size_t kShownBytes = 400;

std::string_view start_of(std::string_view text, size_t bytes) {
  return text.substr(0, character_start(text, std::min(bytes, text.size())));
}

}  // namespace

DropExample example_of(const Candidate& candidate, const Finding& finding, Addresses addresses) {
  const auto number = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
  // Far enough past what is shown to hold the rest of an address.
  std::string_view text = start_of(candidate.document->text, 4 * kShownBytes);
  Buffer<char> without_emails;
  Buffer<char> without_either;
  if (addresses == Addresses::masked) {
    if (mask_emails(text, without_emails) > 0) text = without_emails.bytes();
    if (mask_addresses(text, without_either) > 0) text = without_either.bytes();
  }
  const std::string_view id = candidate.document->id;
  const std::string_view start = start_of(text, kShownBytes);
  return {.reason = finding ? std::string(finding.reason->name) : "",
          .value = number(finding.value),
          .threshold = number(finding.threshold),
          .detail = std::string(finding.detail),
          .id = id.empty() || id.size() > kShownBytes ? Json() : Json::parse(id),
          .place = "",
          .text = fmt::format("{}{}", start, start.size() < text.size() ? "..." : "")};
}

}  // namespace corpusmill
