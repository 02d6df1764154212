#pragma once

#include <memory>

#include "corpus/byte_stream.h"
#include "corpus/document.h"

namespace corpusmill {

/// Turns chunks into documents. Each thread has its own.
class Parser {
 public:
  virtual ~Parser() = default;
  /// `chunk` is valid UTF-8 and may be overwritten. The documents stay valid until the next call.
  virtual void parse(Buffer<char>& chunk, ParsedChunk& parsed) = 0;
};

/// An input format: cheap cutting, which one thread does in order, and parsing, which all threads share.
struct Format {
  /// The length of the longest start of `bytes` that holds only whole records; 0 if there is none.
  size_t (*whole_records)(std::string_view bytes, const ReadOptions& options);
  std::unique_ptr<Parser> (*make_parser)(const ReadOptions& options);
  /// What to suggest when one record is over the size limit.
  std::string_view oversize_remedy;
};

extern const Format kJsonLines;
extern const Format kPlainText;

/// The format of a file, from its name or else from how it starts.
const Format& detect_format(const fs::path& path, PeekableStream& stream);

}  // namespace corpusmill
