#include "corpus/text_feed.h"

#include <algorithm>

#include "base/unicode/utf8.h"
#include "corpus/text_encoding.h"

namespace corpusmill {

TextFeed::TextFeed(fs::path path, std::unique_ptr<ByteStream> stream, const TextFormat& format, ReadOptions options,
                   Start start)
    : Feed(std::move(path)),
      stream_(std::move(stream)),
      format_(format),
      options_(std::move(options)),
      begin_(start.on_disk),
      offset_(start.in_text) {}

void TextFeed::cut(Chunk& chunk) {
  constexpr size_t kChunkBytes = size_t{1} << 20;
  Buffer<char>& bytes = chunk.bytes;
  bytes.clear();
  bytes.append(carried_);
  size_t whole = 0;
  for (chunk.is_last = false; whole == 0 && !chunk.is_last;) {
    if (bytes.size() > options_.max_document_bytes) {
      throw Error(Cause::bad_input, "{}: the document at byte {} is over {} MB. {}, or raise input.max_document_mb",
                  path().string(), offset_, options_.max_document_bytes >> 20, format_.oversize_remedy);
    }
    // Doubling keeps the search for a long record's end linear.
    const size_t wanted = std::min(std::max(kChunkBytes, bytes.size()), options_.max_document_bytes + 1 - bytes.size());
    const size_t count = stream_->read(bytes.spare(wanted), wanted);
    bytes.resize(bytes.size() + count);
    chunk.is_last = count < wanted;
    whole = chunk.is_last ? bytes.size() : format_.whole_records(bytes.bytes(), options_);
  }
  carried_.clear();
  carried_.append(bytes.bytes().substr(whole));
  bytes.resize(whole);
  chunk.offset = std::exchange(offset_, offset_ + whole);
  disk_position_ = stream_->disk_position();
  if (chunk.is_last) stream_.reset();
}

std::vector<uint64_t> TextFeed::line_starts(std::string_view bytes) const {
  std::vector<uint64_t> starts = {0};
  const bool has_lone_returns = &format_ == &kPlainText && bytes.find('\r') != std::string_view::npos;
  for (size_t end = 0;
       (end = has_lone_returns ? bytes.find_first_of("\r\n", end) : bytes.find('\n', end)) != std::string_view::npos;) {
    starts.push_back(end += bytes.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  return starts;
}

void TextFeed::parse(Chunk& chunk, ParsedChunk& parsed) const {
  // Before anything moves the bytes.
  const std::vector<uint64_t> starts =
      options_.needs_positions ? line_starts(chunk.bytes.bytes()) : std::vector<uint64_t>();
  if (!is_valid_utf8(chunk.bytes.bytes())) {
    if (chunk.is_first) refuse_other_encoding(path(), chunk.bytes.bytes());
    Buffer<char> repaired;
    parsed.replaced_characters = append_repaired(chunk.bytes.bytes(), repaired);
    chunk.bytes.swap(repaired);
  }
  format_.parse(chunk, options_, parsed);
  if (!options_.needs_positions) return;
  for (Document& document : parsed.documents) document.position = chunk.offset + starts[document.line];
}

std::string TextFeed::place(uint64_t line) const {
  if (&format_ == &kJsonArray) return fmt::format("{}: record {}", path().string(), line + 1);
  // Every piece of a huge file counting the lines before it would read the file many times over.
  if (begin_ > (uint64_t{4} << 30)) return fmt::format("{}: line {} after byte {}", path().string(), line + 1, begin_);
  if (!lines_before_) {
    lines_before_ = 0;
    const auto before = open_bytes(path(), 0, begin_);
    for (std::string_view block; begin_ > 0 && !(block = before->peek(size_t{1} << 20)).empty();
         before->skip(block.size())) {
      *lines_before_ += static_cast<uint64_t>(std::ranges::count(block, '\n'));
    }
  }
  return fmt::format("{}:{}", path().string(), *lines_before_ + line + 1);
}

Json TextFeed::describe() const {
  Json description = {{"format", format_.name}};
  if (!options_.text_field.empty()) description["text_field"] = options_.text_field;
  return description;
}

}  // namespace corpusmill
