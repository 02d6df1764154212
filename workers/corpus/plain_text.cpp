#include <algorithm>

#include "base/unicode/utf8.h"
#include "corpus/text_feed.h"

namespace corpusmill {
namespace {

/// The end of the last line of `bytes`. A final CR does not count, since its LF may be yet to come.
size_t after_last_line(std::string_view bytes) {
  if (bytes.ends_with('\r')) bytes.remove_suffix(1);
  return bytes.find_last_of("\r\n") + 1;
}

size_t after_last_blank_line(std::string_view bytes) {
  for (size_t end = after_last_line(bytes); end > 0;) {
    const size_t content_end = end - (bytes.substr(0, end).ends_with("\r\n") ? 2 : 1);
    const size_t start = bytes.substr(0, content_end).find_last_of("\r\n") + 1;
    const std::string_view line = bytes.substr(start, content_end - start);
    if (is_valid_utf8(line) && trim(line).empty()) return end;
    end = start;
  }
  return 0;
}

size_t whole_records(std::string_view bytes, const ReadOptions& options) {
  if (options.text_unit == TextUnit::file) return 0;
  return options.text_unit == TextUnit::line ? after_last_line(bytes) : after_last_blank_line(bytes);
}

/// CRLF and a lone CR become LF, so that a file reads the same wherever it was saved.
void unify_line_ends(Buffer<char>& text) {
  char* out = std::find(text.begin(), text.end(), '\r');
  for (const char* in = out; in != text.end(); ++in) {
    if (*in != '\r') {
      *out++ = *in;
    } else if (in + 1 == text.end() || in[1] != '\n') {
      *out++ = '\n';
    }
  }
  text.end_at(out);
}

void parse(Chunk& chunk, const ReadOptions& options, ParsedChunk& parsed) {
  unify_line_ends(chunk.bytes);
  const std::string_view text = chunk.bytes.bytes();
  if (options.text_unit == TextUnit::file) {
    parsed.documents.push_back({text});
    return;
  }
  size_t block_start = 0;
  uint64_t block_line = 0;
  const auto close_block = [&](size_t end) {
    if (end > block_start) {
      parsed.documents.push_back({trim_end(text.substr(block_start, end - block_start)), block_line});
    }
  };
  for (size_t start = 0; start < text.size(); ++parsed.lines) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    const size_t next = start + line.size() + 1;
    if (options.text_unit == TextUnit::line) {
      parsed.documents.push_back({line, parsed.lines});
    } else if (trim(line).empty()) {
      close_block(start);
      block_start = next;
      block_line = parsed.lines + 1;
    }
    start = next;
  }
  if (options.text_unit == TextUnit::block) close_block(text.size());
}

ReadOptions settle(ReadOptions options, PeekableStream& /*stream*/, const fs::path& path) {
  if (options.needs_quality) {
    throw Error(Cause::bad_input, "{} is plain text, which has no scores for --sample-power. Set that to 0",
                path.string());
  }
  if (!options.github_field.empty()) {
    throw Error(Cause::bad_input, "{} is plain text, which has no metadata. Leave out --skip-redpajama-github",
                path.string());
  }
  options.text_field.clear();
  return options;
}

}  // namespace

const TextFormat kPlainText = {"plain text", settle, whole_records, parse,
                               "Cut the file into documents with --set input.text_unit=line or input.text_unit=block"};

}  // namespace corpusmill
