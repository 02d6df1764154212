#pragma once

#include "corpus/byte_stream.h"

namespace corpusmill {

struct TextEncoding {
  const char* name = nullptr;  ///< null for UTF-8
  size_t mark_size = 0;
};

TextEncoding encoding_of(std::string_view start);

/// Text without its byte order mark, converted if it was UTF-16 or UTF-32. Invalid bytes are left to be repaired.
std::unique_ptr<PeekableStream> as_utf8(std::unique_ptr<PeekableStream> stream, const fs::path& path);

/// Stray bytes are repaired, but where most non-ASCII lines are invalid, repair would destroy a language's letters.
void refuse_other_encoding(const fs::path& path, std::string_view start);

}  // namespace corpusmill
