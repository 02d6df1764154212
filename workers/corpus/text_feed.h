#pragma once

#include "corpus/feed.h"

namespace corpusmill {

/// A format whose records are runs of lines.
struct TextFormat {
  std::string_view name;
  /// The options for one file, such as its text field, from a look at its start.
  ReadOptions (*settle)(ReadOptions options, PeekableStream& stream, const fs::path& path);
  /// The length of the longest start of `bytes` that holds only whole records; 0 if there is none.
  size_t (*whole_records)(std::string_view bytes, const ReadOptions& options);
  /// `chunk.bytes` is valid UTF-8 and may be overwritten.
  void (*parse)(Chunk& chunk, const ReadOptions& options, ParsedChunk& parsed);
  /// What to suggest when one record is over the size limit.
  std::string_view oversize_remedy;
};

extern const TextFormat kJsonLines;
/// After `array_as_lines`.
extern const TextFormat kJsonArray;
extern const TextFormat kPlainText;

class TextFeed final : public Feed {
 public:
  /// Where a piece of a file starts: on disk, and in the text after any byte order mark.
  struct Start {
    uint64_t on_disk;
    uint64_t in_text;
  };

  TextFeed(fs::path path, std::unique_ptr<ByteStream> stream, const TextFormat& format, ReadOptions options,
           Start start = {0, 0});

  void cut(Chunk& chunk) override;
  void parse(Chunk& chunk, ParsedChunk& parsed) const override;
  uint64_t disk_position() const override { return disk_position_; }
  std::string place(uint64_t line) const override;
  Json describe() const override;

 private:
  std::vector<uint64_t> line_starts(std::string_view bytes) const;

  std::unique_ptr<ByteStream> stream_;
  const TextFormat& format_;
  ReadOptions options_;
  uint64_t begin_;
  uint64_t offset_;
  uint64_t disk_position_ = 0;
  Buffer<char> carried_;
  mutable std::optional<uint64_t> lines_before_;
};

}  // namespace corpusmill
