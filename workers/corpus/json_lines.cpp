#include <simdjson.h>

#include "base/unicode/utf8.h"
#include "corpus/fields.h"
#include "corpus/json_record_parser.h"
#include "corpus/scanning.h"
#include "corpus/text_feed.h"
#include "corpus/usual_fields.h"

namespace corpusmill {
namespace {

namespace ondemand = simdjson::ondemand;

void add_string_fields(ondemand::object object, const std::string& parents, bool is_in_list,
                       std::vector<TextCandidate>& found);

void add_candidate(const std::string& name, bool is_in_list, std::optional<std::string_view> value,
                   std::vector<TextCandidate>& found) {
  auto known = std::ranges::find(found, name, &TextCandidate::name);
  if (known == found.end()) {
    if (found.size() >= 1000) return;
    known = found.insert(known, {name, is_in_list});
  }
  if (value) known->add_value(*value);
}

void add_list(ondemand::array list, const std::string& name, bool is_in_list, std::vector<TextCandidate>& found) {
  size_t items = 0;
  for (auto item : list) {
    ondemand::object inner;
    std::string_view text;
    if (item.error() != simdjson::SUCCESS) return;
    if (++items > 8) continue;
    if (item.get_object().get(inner) == simdjson::SUCCESS) {
      if (name.size() < 200) add_string_fields(inner, name + ".", /*is_in_list=*/true, found);
    } else if (item.get_string(/*allow_replacement=*/true).get(text) == simdjson::SUCCESS) {
      add_candidate(name, is_in_list, text, found);
    }
  }
}

/// Adds the fields that hold a string or a list of strings, and the usual names whatever they hold.
void add_string_fields(ondemand::object object, const std::string& parents, bool is_in_list,
                       std::vector<TextCandidate>& found) {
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
      add_string_fields(inner, name + ".", is_in_list, found);
    } else if (is_usual_text_field(name)) {
      add_candidate(name, is_in_list, std::nullopt, found);
    } else if (ondemand::array list; value.get_array().get(list) == simdjson::SUCCESS) {
      add_list(list, name, is_in_list, found);
    } else if (std::string_view text; value.get_string(/*allow_replacement=*/true).get(text) == simdjson::SUCCESS) {
      add_candidate(name, is_in_list, text, found);
    }
  }
}

/// Infers the text field from the first records.
ReadOptions with_inferred_field(ReadOptions options, PeekableStream& stream, const fs::path& path) {
  options.has_objects = without_indent(stream.peek(64)).starts_with('{');
  if (!options.text_field.empty()) return options;
  constexpr size_t kRecords = 100;
  size_t size = size_t{16} << 10;
  // Enough lines that one odd record does not decide.
  while (stream.peek(size).size() == size && size <= options.max_document_bytes &&
         std::ranges::count(stream.peek(size), '\n') < (size < (size_t{4} << 20) ? 8 : 1)) {
    if (options.only_looks && size >= (size_t{4} << 20)) throw OutOfSight("JSON");
    size *= 4;
  }
  Buffer<char> start;
  append_repaired(stream.peek(size), start);
  ondemand::parser parser;
  std::vector<TextCandidate> names;
  size_t records = 0;
  for_each_json_line(start, [&](std::span<char> line, bool /*unterminated*/) {
    ondemand::document record;
    ondemand::object object;
    if (records < kRecords &&
        parser.iterate(line.data(), line.size(), line.size() + kPadding).get(record) == simdjson::SUCCESS &&
        record.get_object().get(object) == simdjson::SUCCESS) {
      add_string_fields(object, "", /*is_in_list=*/false, names);
      ++records;
    }
  });
  // Bare strings need no field, and broken records get their own message.
  options.text_field = records == 0 || names.empty() ? "text" : infer_text_field(names, path);
  return options;
}

}  // namespace

const TextFormat kJsonLines = {"JSON lines", with_inferred_field, whole_lines,
                               line_starts,  parse_json_lines,    "Check that each line is one record"};
const TextFormat kJsonArray = {"JSON array",
                               with_inferred_field,
                               whole_lines,
                               line_starts,
                               parse_json_lines,
                               "Check that each item is one record",
                               /*has_own_lines=*/false};
const TextFormat kJsonRecords = {"JSON",
                                 with_inferred_field,
                                 whole_lines,
                                 line_starts,
                                 parse_json_lines,
                                 "Check that it is one record",
                                 /*has_own_lines=*/false};

}  // namespace corpusmill
