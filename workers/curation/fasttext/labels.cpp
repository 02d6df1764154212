#include "curation/fasttext/labels.h"

#include <fmt/ranges.h>
#include <unicode/locid.h>

#include "base/strings.h"
#include "base/unicode/utf8.h"

namespace corpusmill::fasttext {
namespace {

constexpr size_t kLabelsShown = 12;

struct LanguageCode {
  /// ICU's canonical code, which is `en` for `eng`, and `zh` for both `zho` and `cmn`.
  std::string language;
  /// In lower case. It may be empty.
  std::string script;

  explicit LanguageCode(std::string_view code) {
    const size_t cut = std::min(code.find_first_of("_-"), code.size());
    language = ascii_lowercase(code.substr(0, cut));
    script = ascii_lowercase(code.substr(std::min(cut + 1, code.size())));
    if (language.size() < 2 || language.size() > 3) return;
    if (const auto locale = icu::Locale::createCanonical(language.c_str()); locale.getLanguage()[0] != '\0') {
      language = locale.getLanguage();
    }
  }
};

std::optional<size_t> exact_label(const Model& model, std::string_view name) {
  const auto found = std::ranges::find(model.labels(), name);
  return found == model.labels().end() ? std::nullopt : std::optional<size_t>(found - model.labels().begin());
}

/// The labels of the same language, or failing that, those that share the longest start with `name`.
std::vector<std::string> nearest_labels(const Model& model, std::string_view name) {
  const LanguageCode wanted(name);
  const std::string lower = ascii_lowercase(name);
  std::vector<std::string> nearest;
  size_t closest = 1;
  for (const std::string& label : model.labels()) {
    const auto shared = static_cast<size_t>(std::ranges::mismatch(lower, ascii_lowercase(label)).in1 - lower.begin());
    const size_t closeness = LanguageCode(label).language == wanted.language ? SIZE_MAX : shared;
    if (closeness > closest) nearest.clear();
    closest = std::max(closest, closeness);
    if (closeness == closest) nearest.push_back(label);
  }
  return nearest;
}

[[noreturn]] void refuse_label(const Model& model, std::string_view name, std::string_view origin) {
  const auto listed = [](std::span<const std::string> labels, std::string_view between) {
    return fmt::format("{}", fmt::join(labels.first(std::min(labels.size(), kLabelsShown)), between));
  };
  const std::vector<std::string> nearest = nearest_labels(model, name);
  throw Error(Cause::usage, "{}: {} has no label `{}`.{} It has {}{} {}", origin, model.path().string(), name,
              nearest.empty() ? "" : fmt::format(" Did you mean {}?", listed(nearest, " or ")),
              count_of(model.labels().size(), "label"), model.labels().size() > kLabelsShown ? ", such as" : ":",
              listed(model.labels(), ", "));
}

}  // namespace

std::vector<size_t> find_labels(const Model& model, std::span<const std::string> names, std::string_view origin) {
  std::vector<size_t> labels;
  for (const std::string& list : names) {
    // A label may have a comma of its own.
    const bool is_one = list.empty() || exact_label(model, list);
    for (const std::string& part : is_one ? std::vector{list} : split(list, ',')) {
      std::string_view name = trim(part);
      if (name.starts_with(kLabelPrefix)) name.remove_prefix(kLabelPrefix.size());
      const std::optional<size_t> label = exact_label(model, name);
      if (!label) refuse_label(model, name, origin);
      labels.push_back(*label);
    }
  }
  return labels;
}

std::optional<size_t> label_of_language(const Model& model, std::string_view code) {
  if (const auto exact = exact_label(model, code)) return exact;
  const LanguageCode wanted(code);
  std::vector<size_t> same;
  for (size_t label = 0; label < model.labels().size(); ++label) {
    const LanguageCode own(model.labels()[label]);
    const bool fits_script = own.script == wanted.script || own.script.empty() || wanted.script.empty();
    if (own.language == wanted.language && fits_script) same.push_back(label);
  }
  return same.size() == 1 ? std::optional(same.front()) : std::nullopt;
}

size_t best_of(std::span<const size_t> labels, std::span<const float> scores) {
  return std::ranges::max(labels, {}, [scores](size_t label) { return scores[label]; });
}

size_t best_of_all(std::span<const float> scores) {
  return static_cast<size_t>(std::ranges::max_element(scores) - scores.begin());
}

}  // namespace corpusmill::fasttext
