#pragma once

#include "base/strings.h"
#include "corpus/feed.h"

namespace corpusmill {

/// Calls `visit(line, is_unterminated)`. Files joined with `cat` keep their byte order marks, which are left out.
template <typename Visit>
void for_each_json_line(std::span<char> bytes, const Visit& visit) {
  const std::string_view text(bytes.data(), bytes.size());
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const size_t size = without_byte_order_mark(text.substr(start, end - start)).size();
    visit(bytes.subspan(end - size, size), end == text.size());
    start = end + 1;
  }
}

/// Each line of `chunk.bytes` becomes a document, a bad record or a count.
void parse_json_lines(Chunk& chunk, const ReadOptions& options, ParsedChunk& parsed);

}  // namespace corpusmill
