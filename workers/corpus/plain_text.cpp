#include "corpus/plain_text.h"

#include <algorithm>
#include <cstring>

#include "base/unicode/utf8.h"
#include "corpus/scanning.h"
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
  char* out = text.data() + std::min(text.bytes().find('\r'), text.size());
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

/// Unlike `find`, memmem is quick even if the separator's first byte is common.
size_t find_separator(std::string_view text, size_t from, std::string_view separator) {
  const void* found = memmem(text.data() + from, text.size() - from, separator.data(), separator.size());
  return found != nullptr ? static_cast<size_t>(static_cast<const char*>(found) - text.data()) : text.size();
}

/// It searches forwards, since a separator such as `--` may overlap itself.
std::vector<uint64_t> starts_after_separators(std::string_view bytes, const ReadOptions& options) {
  std::vector<uint64_t> starts = {0};
  for (size_t end = 0; (end = find_separator(bytes, end, options.separator)) < bytes.size();) {
    starts.push_back(end += options.separator.size());
  }
  return starts;
}

size_t after_last_separator(std::string_view bytes, const ReadOptions& options) {
  return starts_after_separators(bytes, options).back();
}

void parse_separated(Chunk& chunk, const ReadOptions& options, ParsedChunk& parsed) {
  unify_line_ends(chunk.bytes);
  const std::string_view text = chunk.bytes.bytes();
  for (size_t start = 0, piece = 0; start < text.size(); ++piece) {
    const size_t end = find_separator(text, start, options.separator);
    const std::string_view document = trim(text.substr(start, end - start));
    if (!document.empty()) parsed.documents.push_back({document, piece});
    start = end + options.separator.size();
  }
  for (size_t end = 0; (end = text.find('\n', end)) != std::string_view::npos; ++end) ++parsed.lines;
}

ReadOptions settle(ReadOptions options, PeekableStream& /*stream*/, const fs::path& path) {
  return without_fields(std::move(options), path, "plain text");
}

class UnifiedLineEnds final : public ByteStream {
 public:
  explicit UnifiedLineEnds(std::unique_ptr<PeekableStream> text) : text_(std::move(text)) {}

  size_t read(char* data, size_t size) override {
    size_t count = 0;
    for (std::string_view block; count < size && !(block = text_->view(2)).empty();) {
      if (block.front() == '\r') {
        data[count++] = '\n';
        text_->skip(block.starts_with("\r\n") ? 2 : 1);
        continue;
      }
      block = block.substr(0, size - count);
      const size_t copied = block.copy(data + count, block.find('\r'));
      text_->skip(copied);
      count += copied;
    }
    return count;
  }
  uint64_t disk_position() const override { return text_->disk_position(); }

 private:
  std::unique_ptr<PeekableStream> text_;
};

}  // namespace

const TextFormat kPlainText = {
    "plain text",  settle,
    whole_records, starts_after_any_line_end,
    parse,         "Cut the file into documents with --set input.text_unit=line or input.text_unit=block"};
const TextFormat kSeparatedText = {
    "plain text with a separator", settle,          after_last_separator,
    starts_after_separators,       parse_separated, "Check that input.separator is spelled as in the file"};

size_t whole_lines_of_any_end(std::string_view bytes, const ReadOptions& /*options*/) { return after_last_line(bytes); }

std::vector<uint64_t> starts_after_any_line_end(std::string_view bytes, const ReadOptions& /*options*/) {
  std::vector<uint64_t> starts = {0};
  for (size_t end = 0; (end = find_any(bytes, end, '\r', '\n')) < bytes.size();) {
    starts.push_back(end += bytes.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return starts;
}

bool is_cut_by_end_of_text(std::string_view sample) {
  size_t after_sentences = 0;
  for (size_t at = 0; (at = find_separator(sample, at, kEndOfText)) < sample.size(); at += kEndOfText.size()) {
    const char before = at > 0 ? sample[at - 1] : '\n';
    const std::string_view after = sample.substr(at + kEndOfText.size(), 1);
    const bool starts_line = before == '\n' || before == '\r';
    if (starts_line && (after.empty() || after == "\n" || after == "\r")) return true;
    if (starts_line || before == '.' || before == '!' || before == '?') ++after_sentences;
  }
  return after_sentences >= 3;
}

std::unique_ptr<PeekableStream> with_unified_line_ends(std::unique_ptr<PeekableStream> text) {
  return std::make_unique<PeekableStream>(std::make_unique<UnifiedLineEnds>(std::move(text)));
}

}  // namespace corpusmill
