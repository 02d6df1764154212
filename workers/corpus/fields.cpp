#include "corpus/fields.h"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "base/json.h"
#include "base/strings.h"
#include "corpus/input.h"
#include "corpus/scanning.h"
#include "corpus/usual_fields.h"

namespace corpusmill {
namespace {

constexpr size_t kLongestLabel = 64;

/// "label" for "meta.gold_label".
std::string last_word(std::string_view name) { return ascii_lowercase(name.substr(name.find_last_of("._- ") + 1)); }

/// Such a field holds a label in most corpora, but the text in some.
bool is_often_label(std::string_view name) {
  constexpr std::array kNames = {"source", "type",   "topic",  "split", "author",  "date",     "timestamp", "time",
                                 "at",     "domain", "genre",  "kind",  "subset",  "dataset",  "sentiment", "emotion",
                                 "intent", "target", "file",   "path",  "license", "filename", "hash",      "key",
                                 "model",  "role",   "status", "name",  "image",   "audio",    "rating",    "locale"};
  return is_among(last_word(name), kNames);
}

bool is_label(const TextCandidate& field) {
  if (is_label_name(field.name)) return true;
  const auto is_short = [](const std::string& value) {
    return value.size() <= kLongestLabel && words_in(value) <= 3 && !ends_with_foreign_stop(value);
  };
  if (field.values.empty() || !std::ranges::all_of(field.values, is_short)) return false;
  const size_t different = std::set(field.values.begin(), field.values.end()).size();
  return is_often_label(field.name) ||
         (different > 1 && field.values.size() >= 6 && different * 2 <= field.values.size());
}

}  // namespace

void TextCandidate::add_value(std::string_view value) {
  if (values.size() < 100 && !value.empty()) values.emplace_back(value.substr(0, kLongestLabel + 1));
}

size_t words_in(std::string_view text) {
  size_t ideographs = 0;
  size_t unspaced_letters = 0;
  for (size_t at = 0; at + 2 < text.size(); ++at) {
    // These compare as their code points do.
    const std::string_view character = text.substr(at, 3);
    const auto is_in = [&](std::string_view first, std::string_view last) {
      return character >= first && character <= last;
    };
    // Chinese and Japanese; then Thai, Lao, Tibetan and Burmese, and Khmer.
    if (is_in("\u3001", "\u9FFF")) ++ideographs;
    if (is_in("\u0E01", "\u109F") || is_in("\u1780", "\u17FF")) ++unspaced_letters;
  }
  return 1 + static_cast<size_t>(std::ranges::count(text, ' ')) + ideographs / 2 + unspaced_letters / 5;
}

bool ends_with_foreign_stop(std::string_view text) {
  constexpr std::array kStops = {"。", "．", "！", "？", "」", "…", "।", "॥", "۔", "؟", "։", "።", "។", "။", "།"};
  return std::ranges::any_of(kStops, [&](std::string_view stop) { return text.ends_with(stop); });
}

bool is_label_name(std::string_view name) {
  constexpr std::array kNames = {"id",     "ids", "uuid", "guid",  "url",      "uri",        "version", "label",
                                 "labels", "tag", "tags", "class", "category", "categories", "lang",    "language"};
  // A field such as "plain_language" or "text_no_tags" is text.
  const std::string own = ascii_lowercase(name.substr(name.rfind('.') + 1));
  return own == "name" || is_among(own, kNames) || own == "ner_tags" || own == "pos_tags" ||
         own.starts_with("label_") || is_among(last_word(own), std::array{"id", "url", "label"});
}

bool leads_through(std::string_view field, std::string_view name) {
  return field.starts_with(name) && (field.size() == name.size() || field[name.size()] == '.');
}

bool holds_the_text(std::string_view name, const ReadOptions& options) {
  if (!options.text_field.empty()) return leads_through(options.text_field, name);
  return is_usual_text_field(ascii_lowercase(name)) ||
         std::ranges::any_of(kChatFields, [&](std::string_view field) { return leads_through(field, name); });
}

std::string infer_text_field(const std::vector<TextCandidate>& candidates, const fs::path& path) {
  for (const std::string_view usual : kUsualTextFields) {
    if (std::ranges::count(candidates, usual, &TextCandidate::name) > 0) return std::string(usual);
  }
  for (const std::string_view usual : kUsualTextFields) {
    for (const TextCandidate& field : candidates) {
      if (ascii_lowercase(field.name) == usual) return field.name;
    }
  }
  if (candidates.empty()) {
    throw RefusedFile("{} has no field that holds text. Leave it out with --pattern, or name one with --text-field",
                      path.string());
  }
  const auto chat = std::ranges::find_first_of(candidates, kChatFields, {}, &TextCandidate::name);
  if (chat != candidates.end() && std::ranges::all_of(candidates, [](const TextCandidate& field) {
        return field.is_in_list || is_label(field) || is_often_label(field.name);
      })) {
    return chat->name;
  }
  if (const TextCandidate& only = candidates.front(); candidates.size() == 1 && !only.is_in_list) {
    if (!is_label(only)) return only.name;
    throw RefusedFile(
        R"({} has no field "text", "content" or "body"; it has "{}", which seems to be a label or an id. )"
        "If that is the text, name it with --text-field",
        path.string(), only.name);
  }
  std::vector<std::string_view> names;
  for (auto field = candidates.begin(); field != candidates.end(); ++field) {
    if (names.size() < 12 || field == chat) names.push_back(field->name);
  }
  throw RefusedFile(R"({} has no field "text", "content" or "body"; it has "{}". Name the right one with --text-field)",
                    path.string(), fmt::join(names, "\", \""));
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
