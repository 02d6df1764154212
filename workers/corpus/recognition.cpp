#include "corpus/recognition.h"

#include <algorithm>

#include "base/log.h"
#include "corpus/archive_feed.h"
#include "corpus/base64_lines.h"
#include "corpus/csv_feed.h"
#include "corpus/foreign_files.h"
#include "corpus/json_layout.h"
#include "corpus/json_start.h"
#include "corpus/plain_text.h"
#include "corpus/scanning.h"
#include "corpus/text_encoding.h"
#include "corpus/wet_feed.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

std::optional<TableKind> table_kind(std::string_view start, Content named) {
  // Text may start with these letters too, but not go on with a control character.
  const bool binary = std::ranges::any_of(start.substr(0, 16), [](unsigned char byte) { return byte < '\t'; });
  if (start.starts_with("PAR1") && (binary || named == Content::parquet)) return TableKind::parquet;
  if (start.starts_with("ARROW1\0\0"sv)) return TableKind::arrow_file;
  if (start.starts_with("\xFF\xFF\xFF\xFF") && binary) return TableKind::arrow_stream;
  return std::nullopt;
}

void log_guess(const Input& input, const ReadOptions& options, std::string_view format) {
  if (options.is_quiet) return;
  log("{} is read as {}, since it looks like that. {}", input.path.string(), format, kIfPlainText);
}

/// Of the units, only `line` rules a guess out: the others are what most recipes have unless the user chooses.
bool wants_lines(const ReadOptions& options) {
  return options.text_unit == TextUnit::line && options.separator.empty();
}

void guess_separator(Input& input, ReadOptions& options) {
  if (!options.separator.empty() || !is_cut_by_end_of_text(input.stream->sample(options.searched_bytes))) return;
  if (!wants_lines(options)) options.separator = kEndOfText;
  if (options.is_quiet) return;
  if (options.separator.empty()) {
    log("each line of {} is a document. To cut it at its markers instead, add --set 'input.separator={}'",
        input.path.string(), kEndOfText);
  } else {
    log("{} is cut into documents at each {}. To keep the markers as text, add --set input.format=text",
        input.path.string(), kEndOfText);
  }
}

Recognized recognize_plain_text(Input& input, ReadOptions& options) {
  if (options.separator.empty()) return {.text = &kPlainText, .can_be_cut = options.text_unit != TextUnit::file};
  const bool has_line_end = options.separator.find_first_of("\r\n") != std::string::npos;
  if (has_line_end) {
    options.separator = with_unified_line_ends(open_memory(options.separator))->peek(options.separator.size());
    input.stream = with_unified_line_ends(std::move(input.stream));
  }
  // An archive's members are often one document each.
  if (!options.is_quiet && input.depth == 0) {
    const std::string_view start = input.stream->sample(options.searched_bytes);
    if (!start.empty() && start.find(options.separator) == std::string_view::npos) {
      const bool has_backslash = options.separator.find('\\') != std::string::npos;
      log("warning: input.separator is not in the start of {}. Check its spelling{}", input.path.string(),
          has_backslash ? R"(. A backslash is text; in bash, $'\n' is a line end)" : "");
    }
  }
  return {.text = &kSeparatedText, .can_be_cut = !has_line_end};
}

Recognized recognize_as_told(Input& input, ReadOptions& options) {
  const bool is_converted = !encoding_of(input.stream->peek(kStartBytes), options.encoding).name.empty();
  input.stream = as_utf8(std::move(input.stream), input.path, options.encoding);
  Recognized found = recognize_plain_text(input, options);
  found.can_be_cut = found.can_be_cut && !is_converted;
  return found;
}

/// `input.stream` is UTF-8. A file that is named as text must be something else beyond doubt.
Recognized recognize_text(Input& input, ReadOptions& options) {
  const Content named = input.named();
  const std::string start(input.stream->peek(kStartBytes));
  if (named != Content::json && start.find('\0') != std::string::npos &&
      static_cast<size_t>(std::ranges::count(start, '\0')) * 20 > start.size()) {
    throw RefusedFile(
        "{} is not text: it is full of zero bytes. Leave it out with --pattern, or if it is UTF-16 or UTF-32 "
        "without a byte order mark, name that with --encoding. {}",
        input.path.string(), kIfPlainText);
  }
  if (input.is_named_source()) return recognize_plain_text(input, options);
  const bool is_named_table = named == Content::csv || named == Content::tsv;
  if (without_indent(start).empty() && start.size() < kStartBytes && named != Content::text &&
      named != Content::unknown) {
    return {.text = &kJsonLines};
  }
  if (!options.separator.empty() && named == Content::text) return recognize_plain_text(input, options);
  const bool is_json = named == Content::text ? !wants_lines(options) && is_plainly_json(*input.stream, options)
                                              : looks_like_json(start, named);
  // A header in quotes starts as a bare string does.
  if (!is_json || start.starts_with('"')) {
    if (is_named_table) return {.open = open_csv_feed};
    if ((named == Content::json || !wants_lines(options)) && looks_like_csv(input, options)) {
      log_guess(input, options, "a table");
      return {.open = open_csv_feed};
    }
  }
  if (is_json || named == Content::json) {
    if (named == Content::text) log_guess(input, options, "JSON");
    const TextFormat& format = as_json_lines(input, options);
    return {.text = &format, .can_be_cut = format.has_own_lines};
  }
  if (named == Content::wet) throw DamagedFile(input.path, "it does not start as WET does");
  if (named != Content::text && !options.is_quiet) {
    log("{} is read as plain text, since neither its name nor its start says otherwise", input.path.string());
  }
  guess_separator(input, options);
  return recognize_plain_text(input, options);
}

}  // namespace

Recognized recognize(Input& input, ReadOptions& options) {
  if (options.is_text_shard) return {.text = &kJsonLines};
  const Content named = input.named();
  const std::string_view start = input.stream->peek(kStartBytes);
  if (options.is_all_text && !looks_like_tar(start, named)) return recognize_as_told(input, options);
  if (const auto kind = table_kind(start, named)) return {.table = kind};
  if (looks_like_tar(start, named)) return {.open = open_archive_feed};
  refuse_other_formats(input.path, start);
  refuse_stand_ins(input, start, options);
  if (named == Content::parquet || named == Content::arrow || (named == Content::tar && start.size() < 512)) {
    throw DamagedFile(input.path, fmt::format("it does not start as {} does", named == Content::parquet ? "Parquet"
                                                                              : named == Content::arrow ? "Arrow"
                                                                                                        : "tar"));
  }

  // WET and base64 wrap their texts in ASCII, and convert each on its own.
  const TextEncoding own = encoding_of(start, "");
  const bool is_converted = !encoding_of(start, options.encoding).name.empty();
  const bool is_marked = own.mark_size > 0 || !own.name.empty();
  input.encoding = options.encoding;
  if (is_marked) {
    input.stream = as_utf8(std::move(input.stream), input.path, options.encoding);
    options.encoding.clear();
    refuse_stand_ins(input, input.stream->peek(kStartBytes), options);
  }
  const bool may_guess = !input.is_named_source();
  if (may_guess && looks_like_warc(input.stream->peek(kStartBytes))) return {.open = open_wet_feed};
  if (may_guess && options.separator.empty() && looks_like_base64_lines(input)) {
    log_guess(input, options, "base64 lines");
    return {.text = &kBase64Lines, .can_be_cut = own.name.empty()};
  }
  if (!is_marked) input.stream = as_utf8(std::move(input.stream), input.path, options.encoding);
  Recognized found = recognize_text(input, options);
  found.can_be_cut = found.can_be_cut && !is_converted;
  return found;
}

}  // namespace corpusmill
