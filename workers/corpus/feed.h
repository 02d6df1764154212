#pragma once

#include <memory>

#include "base/source.h"
#include "corpus/byte_stream.h"
#include "corpus/document.h"
#include "corpus/read_options.h"
#include "corpus/table.h"

namespace corpusmill {

/// About a megabyte of whole records, and the memory behind their documents.
struct Chunk {
  Buffer<char> bytes;
  std::unique_ptr<Rows> rows;
  Buffer<char> texts;
  /// Of its first byte or row in the file.
  uint64_t offset = 0;
  bool is_first = false;
  bool is_last = false;
};

/// One open input: cheap cutting, which one thread at a time does in order, and parsing, which all threads share.
class Feed {
 public:
  explicit Feed(fs::path path) : path_(std::move(path)) {}
  virtual ~Feed() = default;

  virtual void cut(Chunk& chunk) = 0;
  /// The documents point into `chunk`.
  virtual void parse(Chunk& chunk, ParsedChunk& parsed) const = 0;
  /// How many of its bytes on disk have been used.
  virtual uint64_t disk_position() const = 0;
  /// "a.jsonl:12" for line or row 11 of what this feed reads.
  virtual std::string place(uint64_t line) const = 0;
  /// `format`, the `text_field` if there is one, and whatever else its header says. Complete after the first `cut`.
  virtual Json describe() const = 0;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// Tells the codec and the format by content, and by name only where content cannot tell.
std::unique_ptr<Feed> open_feed(const Source& source, const ReadOptions& options);

/// Where a file can be cut into pieces of about `piece_bytes` that tasks read on their own. Empty if it cannot.
std::vector<uint64_t> find_cuts(const fs::path& path, uint64_t piece_bytes, const ReadOptions& options);

}  // namespace corpusmill
