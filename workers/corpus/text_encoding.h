#pragma once

#include <bitset>
#include <optional>

#include "corpus/byte_stream.h"
#include "corpus/document.h"

namespace corpusmill {

struct TextEncoding {
  std::string name{};  ///< empty for UTF-8
  size_t mark_size = 0;
};

/// ICU's name for what the user gave as --encoding; empty for UTF-8. A name that ICU lacks is a usage error.
std::string checked_encoding(const std::string& given);

/// A byte order mark counts for more than the encoding that was `given`.
TextEncoding encoding_of(std::string_view start, const std::string& given);

/// Text without its byte order mark, as UTF-8. What cannot be decoded is left as invalid bytes, to be repaired.
std::unique_ptr<PeekableStream> as_utf8(std::unique_ptr<PeekableStream> stream, const fs::path& path,
                                        const std::string& given);

/// Stray bytes are repaired, but where they are the rule, repair would destroy a language's letters. This tells the
/// two apart, from the lines or records of one chunk.
class EncodingJudge {
 public:
  /// `given` is the encoding that the text was converted from.
  EncodingJudge(std::string_view given, bool is_first_chunk) : given_(given), is_first_chunk_(is_first_chunk) {}

  void add(std::string_view text, uint64_t line);
  void add_lines(std::string_view text);
  /// The first line that is plainly in another encoding, with the remedy.
  std::optional<BadRecord> verdict() const;

 private:
  /// Lines in a legacy encoding, with none between them that has valid letters beyond ASCII.
  struct Stretch {
    uint64_t first_line = 0;
    uint64_t lines = 0;
    uint64_t bytes = 0;
    std::bitset<256> values{};
  };

  std::string_view given_;
  bool is_first_chunk_;
  uint64_t lines_ = 0;
  uint64_t valid_lines_ = 0;  ///< beyond ASCII
  uint64_t invalid_lines_ = 0;
  uint64_t invalid_sequences_ = 0;
  uint64_t first_invalid_ = 0;
  Stretch stretch_;
};

/// For formats that wrap each text, so that it cannot be converted before it is unwrapped. `chunk_texts` holds the
/// texts of `parsed.documents`, in any encoding, and then holds them as valid UTF-8.
void decode_documents(Buffer<char>& chunk_texts, const std::string& given, bool is_first_chunk, ParsedChunk& parsed);

}  // namespace corpusmill
