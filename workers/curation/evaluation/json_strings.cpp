#include <simdjson.h>

#include "corpus/json_record_parser.h"
#include "corpus/scanning.h"
#include "curation/evaluation/evaluation_reader.h"

namespace corpusmill {
namespace {

using JsonStrings = std::vector<EvaluationRecord::String>;

/// It goes by a value's first byte, so that the NaN that Python writes is skipped as any number is.
template <typename JsonValue>
simdjson::error_code add_json_strings(JsonValue& value, char first_byte, const std::string& field, int depth,
                                      JsonStrings& strings) {
  constexpr int kDeepest = 100;
  if (depth > kDeepest) return simdjson::DEPTH_ERROR;
  const auto add_inner = [&](simdjson::simdjson_result<simdjson::ondemand::value> found, const std::string& name) {
    simdjson::ondemand::value inner;
    SIMDJSON_TRY(std::move(found).get(inner));
    return add_json_strings(inner, *inner.raw_json_token().data(), name, depth + 1, strings);
  };
  if (first_byte == '"') {
    std::string_view text;
    SIMDJSON_TRY(value.get_string(/*allow_replacement=*/true).get(text));
    strings.push_back({field, text});
  } else if (first_byte == '[') {
    for (auto item : value.get_array()) SIMDJSON_TRY(add_inner(item, field));
  } else if (first_byte == '{') {
    for (auto member : value.get_object()) {
      std::string_view key;
      SIMDJSON_TRY(member.unescaped_key(/*allow_replacement=*/true).get(key));
      SIMDJSON_TRY(add_inner(member.value(), field.empty() ? std::string(key) : fmt::format("{}.{}", field, key)));
    }
  } else if (depth == 0) {
    return simdjson::INCORRECT_TYPE;
  }
  return simdjson::SUCCESS;
}

void lines_as_documents(Chunk& chunk, const ReadOptions& /*options*/, ParsedChunk& parsed) {
  for_each_json_line(chunk.bytes, [&](std::span<char> line, bool /*is_unterminated*/) {
    parsed.documents.push_back({without_margins({line.data(), line.size()}), parsed.lines++});
  });
}

}  // namespace

void read_json_strings(Input input, const TextFormat& layout, const ReadOptions& options,
                       const VisitEvaluationRecord& visit) {
  TextFormat format = layout;
  format.parse = lines_as_documents;
  auto feed = std::make_unique<TextFeed>(input.path, std::move(input.stream), format, options);
  const Feed& places = *feed;
  simdjson::ondemand::parser parser;
  EvaluationRecord record{EvaluationRecord::Kind::fields};
  uint64_t lines = 0;
  const auto read_line = [&](const Document& line) {
    ++lines;
    if (line.text.empty()) return;
    record.strings.clear();
    simdjson::ondemand::document json;
    auto error = parser.iterate(line.text.data(), line.text.size(), line.text.size() + kPadding).get(json);
    if (error == simdjson::SUCCESS) error = add_json_strings(json, line.text.front(), "", 0, record.strings);
    if (error != simdjson::SUCCESS || !json.at_end()) {
      throw Error(Cause::bad_input, "{}: it is not one whole JSON record. Repair it, or remove it",
                  places.place(lines - 1));
    }
    visit(record);
  };
  for_each_document_of(std::move(feed), read_line);
}

}  // namespace corpusmill
