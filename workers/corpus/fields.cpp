#include "corpus/fields.h"

#include <fmt/ranges.h>

#include <numeric>

#include "base/json.h"
#include "corpus/usual_fields.h"

namespace corpusmill {

std::string infer_text_field(const std::vector<std::string>& strings, const fs::path& path) {
  for (const std::string_view usual : kUsualTextFields) {
    if (std::ranges::count(strings, usual) > 0) return std::string(usual);
  }
  const auto is_label = [](std::string_view name) {
    return std::ranges::count(std::array{"id", "url", "uri", "name", "version"}, name.substr(name.rfind('.') + 1)) > 0;
  };
  if (strings.size() == 1 && !is_label(strings.front())) return strings.front();
  if (strings.empty()) {
    throw Error(Cause::bad_input, "{} has no field that holds text. Leave it out with --pattern", path.string());
  }
  throw Error(Cause::bad_input,
              R"({} has no field "text", "content" or "body"; it has "{}". Name the right one with --text-field)",
              path.string(), fmt::join(std::span(strings).first(std::min<size_t>(strings.size(), 12)), "\", \""));
}

std::optional<std::string> set_name_in(std::string_view json) {
  if (is_too_deep(json)) return std::nullopt;
  const Json meta = Json::parse(json, nullptr, /*allow_exceptions=*/false);
  const auto name = meta.find(kSetNameField);
  return name != meta.end() && name->is_string() ? std::optional(name->get<std::string>()) : std::nullopt;
}

std::string no_set_name(const ReadOptions& options) {
  return fmt::format("no \"{}.{}\", which --skip-redpajama-github needs. See --meta-column", options.github_field,
                     kSetNameField);
}

std::optional<double> quality_from(std::span<const double> scores, std::span<const double> doc_scores) {
  if (!scores.empty()) return std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
  return doc_scores.empty() ? std::nullopt : std::optional(doc_scores.front() / 10);
}

}  // namespace corpusmill
