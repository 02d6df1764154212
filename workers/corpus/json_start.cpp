#include "corpus/json_start.h"

#include "base/strings.h"
#include "corpus/feed.h"
#include "corpus/fields.h"
#include "corpus/json_cursor.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

bool starts_with_key(std::string_view text) {
  return text.starts_with('{') && without_indent(text.substr(1)).starts_with('"');
}

/// Whether a line ends inside brackets, and outside any string.
bool leaves_brackets_open(std::string_view line) {
  int64_t depth = 0;
  for (size_t at = 0; (at = find_any(line, at, '"', '{', '[', '}', ']')) < line.size(); ++at) {
    if (line[at] != '"') {
      depth += line[at] == '{' || line[at] == '[' ? 1 : -1;
      continue;
    }
    for (++at; (at = find_any(line, at, '"', '\\')) < line.size() && line[at] == '\\';) at += 2;
    if (at >= line.size()) return false;
  }
  return depth > 0;
}

}  // namespace

bool looks_like_json(std::string_view start, Content named) {
  start = without_indent(start);
  if (starts_with_key(start)) return true;
  if (start.starts_with('[')) return named == Content::json || starts_with_key(without_indent(start.substr(1)));
  if (named == Content::csv || named == Content::tsv) return false;
  // Prose may open with a quotation too, but a long bare string's end may be out of sight.
  const size_t end = start.find_first_of("\r\n");
  return start.starts_with('"') && (end == std::string_view::npos || start[end - 1] == '"');
}

bool is_plainly_json(PeekableStream& text, const ReadOptions& options) {
  const std::string_view start = without_indent(text.peek(4096));
  if (start.starts_with('"') || !looks_like_json(start, Content::text)) return false;
  const std::string_view sample = text.sample(kSampleBytes);
  bool has_text = false;
  for (size_t end = 0; !has_text && (end = sample.find("\":", end + 1)) != std::string_view::npos;) {
    const size_t key = sample.rfind('"', end - 1) + 1;
    has_text = holds_the_text(sample.substr(key, end - key), options);
  }
  JsonCursor cursor(open_memory(sample), "", kSampleBytes);
  try {
    while (cursor.peek() == '{' || cursor.peek() == '[') cursor.take_value(nullptr);
    return has_text && cursor.peek() == JsonCursor::kEnd;
  } catch (const Error&) {
    // The sample may end inside a record.
    return has_text && sample.size() == kSampleBytes && cursor.offset() == sample.size();
  }
}

bool is_named_json_lines(const fs::path& path) {
  const std::string name = ascii_lowercase(path.filename().native());
  return name.find(".jsonl") != std::string::npos || name.find(".ndjson") != std::string::npos;
}

void refuse_remarks(const fs::path& path, std::string_view sample) {
  uint64_t remark = 0;
  size_t records = 0;
  for (uint64_t number = 1; !sample.empty() && records < 2; ++number) {
    const std::string_view line = take_line(sample);
    const bool is_record = line.starts_with('"') || (line.starts_with('{') && without_margins(line).ends_with('}'));
    records += is_record ? 1 : 0;
    const bool is_remark =
        line.starts_with("//") || line.starts_with("/*") || line.starts_with('#') || line.starts_with("```");
    if (remark == 0 && is_remark) remark = number;
  }
  if (remark > 0 && records < 2) {
    throw RefusedFile("{}:{}: JSON has no comments or Markdown fences. Remove the line", path.string(), remark);
  }
}

FirstLine first_line_of(PeekableStream& text, size_t most_bytes) {
  for (size_t size = kSampleBytes; size <= most_bytes; size *= 8) {
    const std::string_view sample = text.sample(size);
    std::string_view rest = without_indent(sample);
    const std::string_view line = without_margins(take_line(rest));
    if (line.substr(0, 3).find('\r') != std::string_view::npos) return FirstLine::indented;
    if (without_indent(rest).empty()) {
      if (sample.size() < size) return FirstLine::alone;
      continue;
    }
    // A record that was cut off leaves its brackets open too, but the next line then starts another.
    const bool is_cut_off =
        rest.starts_with('{') && !line.ends_with('[') && !rest.substr(0, rest.find('\n')).ends_with(',');
    return leaves_brackets_open(line) && !is_cut_off ? FirstLine::indented : FirstLine::one_of_many;
  }
  return FirstLine::out_of_sight;
}

}  // namespace corpusmill
