#include <simdjson.h>

#include "base/unicode/utf8.h"
#include "corpus/fields.h"
#include "corpus/json_record_parser.h"
#include "corpus/text_feed.h"
#include "corpus/usual_fields.h"

namespace corpusmill {
namespace {

namespace ondemand = simdjson::ondemand;

/// Adds the fields that hold a string or a list, and the usual names whatever they hold.
void add_string_fields(ondemand::object object, const std::string& parents, std::vector<std::string>& names) {
  for (auto field : object) {
    std::string_view key;
    ondemand::value value;
    ondemand::json_type type{};
    if (field.unescaped_key().get(key) != simdjson::SUCCESS || field.value().get(value) != simdjson::SUCCESS ||
        value.type().get(type) != simdjson::SUCCESS) {
      return;
    }
    const std::string name = parents + std::string(key);
    if (ondemand::object inner; name.size() < 200 && value.get_object().get(inner) == simdjson::SUCCESS) {
      add_string_fields(inner, name + ".", names);
    } else if (type == ondemand::json_type::string || type == ondemand::json_type::array || is_usual_text_field(name)) {
      if (names.size() < 1000 && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
}

/// Infers the text field from the first records.
ReadOptions with_inferred_field(ReadOptions options, PeekableStream& stream, const fs::path& path) {
  if (!options.text_field.empty()) return options;
  constexpr size_t kRecords = 100;
  size_t size = size_t{16} << 10;
  // Enough lines that one odd record does not decide.
  while (stream.peek(size).size() == size && size <= options.max_document_bytes &&
         std::ranges::count(stream.peek(size), '\n') < (size < (size_t{4} << 20) ? 8 : 1)) {
    size *= 4;
  }
  Buffer<char> start;
  append_repaired(stream.peek(size), start);
  ondemand::parser parser;
  std::vector<std::string> names;
  size_t records = 0;
  for_each_json_line(start, [&](std::span<char> line, bool /*unterminated*/) {
    ondemand::document record;
    ondemand::object object;
    if (records < kRecords &&
        parser.iterate(line.data(), line.size(), line.size() + kPadding).get(record) == simdjson::SUCCESS &&
        record.get_object().get(object) == simdjson::SUCCESS) {
      add_string_fields(object, "", names);
      ++records;
    }
  });
  // Bare strings need no field, and broken records get their own message.
  options.text_field = records == 0 || names.empty() ? "text" : infer_text_field(names, path);
  return options;
}

size_t whole_lines(std::string_view bytes, const ReadOptions& /*options*/) { return bytes.rfind('\n') + 1; }

}  // namespace

const TextFormat kJsonLines = {"JSON lines", with_inferred_field, whole_lines, parse_json_lines,
                               "Check that each line is one record"};
const TextFormat kJsonArray = {"JSON array", with_inferred_field, whole_lines, parse_json_lines,
                               "Check that each item is one record"};

}  // namespace corpusmill
