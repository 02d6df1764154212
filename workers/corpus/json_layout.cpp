#include "corpus/json_layout.h"

#include "corpus/json_array.h"
#include "corpus/json_outline.h"
#include "corpus/json_rows.h"
#include "corpus/json_single_object.h"
#include "corpus/json_start.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

/// A longer first value is walked on disk.
constexpr size_t kOutlinedInMemory = size_t{4} << 20;

JsonOutline outline_of(Input& input, const ReadOptions& options) {
  const auto walk = [&](std::unique_ptr<PeekableStream> text) {
    JsonCursor cursor(std::move(text), input.path, options.max_document_bytes);
    return JsonOutline::of(cursor);
  };
  for (size_t size = kSampleBytes; size <= kOutlinedInMemory; size *= 8) {
    const std::string_view start = input.stream->sample(size);
    try {
      JsonOutline outline = walk(open_memory(start));
      if (outline.has_more || outline.is_wide || start.size() < size) return outline;
    } catch (const DamagedFile&) {
      if (start.size() < size) throw;
    }
  }
  if (options.only_looks) throw OutOfSight("JSON");
  input.keep_on_disk();
  return walk(input.text_again());
}

}  // namespace

const TextFormat& as_json_lines(Input& input, ReadOptions& options) {
  const std::string_view start = without_indent(input.stream->sample(kSampleBytes));
  if (start.starts_with('[')) {
    const std::string_view first = without_indent(start.substr(1));
    if (first.starts_with('[') && without_indent(first.substr(1)).starts_with('{')) {
      throw RefusedFile(
          R"({} has rows that are lists of objects. If each is a chat, save it as {{"messages": [...]}}; )"
          "otherwise join the lists into one",
          input.path.string());
    }
    if (first.starts_with('[') && !without_indent(first.substr(1)).starts_with('[')) {
      refuse_orient(input.path, "values");
    }
    input.stream = array_as_lines(std::move(input.stream), input.path);
    return kJsonArray;
  }
  const bool is_named_lines = is_named_json_lines(input.path);
  if (!is_named_lines) refuse_remarks(input.path, input.stream->peek(kSampleBytes));
  if (!start.starts_with('{')) return kJsonLines;
  const FirstLine first_line = first_line_of(*input.stream, kOutlinedInMemory);
  if (first_line == FirstLine::one_of_many) return kJsonLines;

  std::optional<JsonOutline> outline;
  try {
    outline = outline_of(input, options);
  } catch (const OutOfSight&) {
    throw;
  } catch (const Error& error) {
    // A broken line is a bad record, which is reported as in any JSON lines.
    if (first_line == FirstLine::indented || error.cause() != Cause::bad_input) throw;
    if (first_line == FirstLine::alone && !is_named_lines) throw;
    if (first_line == FirstLine::out_of_sight && dynamic_cast<const DamagedFile*>(&error) != nullptr) throw;
  }
  if (outline && !outline->has_more) {
    if (auto rows = rows_of_single_object(input, options, std::move(*outline))) {
      input.stream = std::move(rows);
      return kJsonRecords;
    }
  }
  if (first_line != FirstLine::indented) return kJsonLines;
  input.stream = values_as_lines(JsonCursor(std::move(input.stream), input.path, options.max_document_bytes));
  return kIndentedJson;
}

}  // namespace corpusmill
