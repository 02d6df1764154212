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

std::string shortened(std::string_view text, Addresses addresses) {
  Buffer<char> shown;
  // Far enough past what is shown to hold the rest of an address.
  append_repaired(start_of(text, 4 * kShownBytes), shown);
  for (const auto mask : {mask_emails, mask_addresses}) {
    if (Buffer<char> masked; addresses == Addresses::masked && mask(shown.bytes(), masked) > 0) shown.swap(masked);
  }
  return fmt::format("{}{}", start_of(shown.bytes(), kShownBytes), shown.size() > kShownBytes ? "..." : "");
}

Json shown_id(std::string_view id, Addresses addresses) {
  if (id.empty()) return nullptr;
  Json value = Json::parse(id);
  if (value.is_primitive() && !value.is_string()) return value;
  return shortened(value.is_string() ? value.get<std::string>() : to_text(value), addresses);
}

}  // namespace

DropExample example_of(const Candidate& candidate, const Finding& finding, Addresses addresses) {
  const auto number = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
  return {.reason = finding ? std::string(finding.reason->name) : "",
          .value = number(finding.value),
          .threshold = number(finding.threshold),
          .detail = shortened(finding.detail, addresses),
          .id = shown_id(candidate.document->id, addresses),
          .place = "",
          .text = shortened(candidate.document->text, addresses)};
}

}  // namespace corpusmill
