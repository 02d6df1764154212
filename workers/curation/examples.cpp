#include "curation/examples.h"

#include <cmath>

#include "base/unicode/utf8.h"

namespace corpusmill {

DropExample example_of(const Candidate& candidate, const Finding& finding) {
  constexpr size_t kShownBytes = 400;
  const auto number = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
  const std::string_view text = candidate.document->text;
  const std::string_view id = candidate.document->id;
  const std::string_view start = text.substr(0, character_start(text, std::min(kShownBytes, text.size())));
  return {.reason = finding ? std::string(finding.reason->name) : "",
          .value = number(finding.value),
          .threshold = number(finding.threshold),
          .detail = std::string(finding.detail),
          .id = id.empty() || id.size() > kShownBytes ? Json() : Json::parse(id),
          .place = "",
          .text = fmt::format("{}{}", start, start.size() < text.size() ? "..." : "")};
}

}  // namespace corpusmill
