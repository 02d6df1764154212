#include <fmt/ranges.h>
#include <simdjson.h>

#include <charconv>
#include <cmath>

#include "corpus/format.h"
#include "support/utf8.h"

namespace corpusmill {
namespace {

namespace ondemand = simdjson::ondemand;

/// The UTF-16 unit of a `\uXXXX` escape at `offset`, or 0.
uint32_t escaped_unit(std::string_view line, size_t offset) {
  if (offset + 6 > line.size() || line.substr(offset, 2) != "\\u") return 0;
  uint32_t unit = 0;
  const char* digits = line.data() + offset + 2;
  return std::from_chars(digits, digits + 4, unit, 16).ptr == digits + 4 ? unit : 0;
}

/// Rewrites each escaped half of a surrogate pair that lacks its other half as `\ufffd`. Returns how many.
size_t replace_lone_surrogates(std::span<char> bytes) {
  const std::string_view line(bytes.data(), bytes.size());
  size_t replaced = 0;
  for (size_t at = line.find('\\'); at != std::string_view::npos; at = line.find('\\', at + 2)) {
    const uint32_t unit = escaped_unit(line, at);
    if ((unit & 0xF800) != 0xD800) continue;
    if (unit < 0xDC00 && (escaped_unit(line, at + 6) & 0xFC00) == 0xDC00) {
      at += 6;
    } else {
      std::string_view("fffd").copy(&bytes[at + 2], 4);
      ++replaced;
    }
  }
  return replaced;
}

/// The mean of the first `limit` scores. HPLT 1 writes them as strings.
std::optional<double> mean_score(ondemand::value scores, size_t limit) {
  ondemand::array items;
  if (scores.get_array().get(items) != simdjson::SUCCESS) return std::nullopt;
  double sum = 0;
  size_t count = 0;
  for (auto item : items) {
    if (count == limit) continue;
    double score = 0;
    if (item.get_double().get(score) != simdjson::SUCCESS &&
        item.get_double_in_string().get(score) != simdjson::SUCCESS) {
      return std::nullopt;
    }
    sum += score;
    ++count;
  }
  return count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

class JsonLinesParser final : public Parser {
 public:
  explicit JsonLinesParser(ReadOptions options) : options_(std::move(options)) {}

  void parse(Buffer<char>& chunk, ParsedChunk& parsed) override {
    // Unescaping never lengthens text, so the buffer does not move while documents point into it.
    texts_.clear();
    texts_.spare(chunk.size());
    const std::string_view bytes = chunk.bytes();
    for (size_t start = 0; start < bytes.size(); ++parsed.lines) {
      const size_t end = std::min(bytes.find('\n', start), bytes.size());
      std::span<char> line(&chunk[start], end - start);
      // Files joined with `cat` keep their byte order marks.
      if (bytes.substr(start).starts_with("\uFEFF")) line = line.subspan(3);
      if (!trim({line.data(), line.size()}).empty()) parse_line(line, end == bytes.size(), parsed);
      start = end + 1;
    }
  }

 private:
  struct Fields {
    std::optional<std::string_view> text;
    std::optional<double> quality;
    std::string problem;
  };

  void parse_line(std::span<char> line, bool unterminated, ParsedChunk& parsed) {
    Fields fields;
    simdjson::error_code error = read_record(line, fields);
    if (error == simdjson::STRING_ERROR) {
      parsed.replaced_characters += replace_lone_surrogates(line);
      error = read_record(line, fields = {});
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS) {
      fields.problem = fmt::format("not valid JSON ({})", reason_for(error));
      parsed.ends_mid_record = unterminated;
    } else if (options_.needs_quality && fields.text && !fields.quality && !trim(*fields.text).empty()) {
      fields.problem = "no usable \"scores\" or \"doc_scores\", which --sample-power needs";
    }
    if (!fields.text || !fields.problem.empty()) {
      parsed.bad_records.push_back({parsed.lines, std::move(fields.problem)});
      return;
    }
    const std::string_view text(texts_.end(), fields.text->size());
    texts_.append(*fields.text);
    parsed.documents.push_back({text, fields.quality.value_or(0)});
  }

  simdjson::error_code read_record(std::span<char> line, Fields& fields) {
    ondemand::document record;
    SIMDJSON_TRY(parser_.iterate(line.data(), line.size(), line.size() + kPadding).get(record));
    ondemand::json_type type{};
    SIMDJSON_TRY(record.type().get(type));
    // Text shards hold bare strings.
    if (type == ondemand::json_type::string) return record.get_string().get(fields.text.emplace());
    ondemand::object object;
    SIMDJSON_TRY(record.get_object().get(object));
    names_.clear();
    for (auto field : object) {
      std::string_view name;
      SIMDJSON_TRY(field.unescaped_key().get(name));
      ondemand::value value;
      SIMDJSON_TRY(field.value().get(value));
      SIMDJSON_TRY(read_field(name, value, fields));
    }
    if (!record.at_end()) return simdjson::TRAILING_CONTENT;
    if (!fields.text && fields.problem.empty()) {
      fields.problem = fmt::format("no \"{}\" field; it has \"{}\". Name the right one with --text-field",
                                   options_.text_field, fmt::join(names_, "\", \""));
    }
    return simdjson::SUCCESS;
  }

  simdjson::error_code read_field(std::string_view name, ondemand::value value, Fields& fields) {
    if (name == options_.text_field) {
      std::string_view text;
      const simdjson::error_code error = value.get_string().get(text);
      if (error == simdjson::INCORRECT_TYPE) {
        fields.problem = fmt::format("\"{}\" is not a string", name);
        return simdjson::SUCCESS;
      }
      fields.text = text;
      return error;
    }
    if (names_.size() < 12) names_.push_back(name.substr(0, 40));
    if (!options_.needs_quality) return simdjson::SUCCESS;
    if (name == "scores") {
      if (const auto mean = mean_score(value, SIZE_MAX)) fields.quality = mean;
    } else if (name == "doc_scores" && !fields.quality) {
      if (const auto overall = mean_score(value, 1)) fields.quality = *overall / 10;
    }
    return simdjson::SUCCESS;
  }

  static std::string_view reason_for(simdjson::error_code error) {
    switch (error) {
      case simdjson::UNCLOSED_STRING:
        return "a string is not closed";
      case simdjson::UNESCAPED_CHARS:
        return "a string holds a raw control character";
      case simdjson::STRING_ERROR:
        return "a string holds a bad escape";
      case simdjson::TRAILING_CONTENT:
        return "more follows the record; each must end with LF or CRLF";
      default:
        return "each line must be one whole object";
    }
  }

  ReadOptions options_;
  ondemand::parser parser_;
  Buffer<char> texts_;
  std::vector<std::string_view> names_;
};

}  // namespace

const Format kJsonLines = {
    .whole_records = [](std::string_view bytes, const ReadOptions&) { return bytes.rfind('\n') + 1; },
    .make_parser = [](const ReadOptions& options) -> std::unique_ptr<Parser> {
      return std::make_unique<JsonLinesParser>(options);
    },
    .oversize_remedy = "Check that each line is one record"};

}  // namespace corpusmill
