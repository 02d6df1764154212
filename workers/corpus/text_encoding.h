#pragma once

#include "corpus/byte_stream.h"

namespace corpusmill {

/// A text file as UTF-8: decompressed, without a byte order mark, and converted if it was UTF-16 or UTF-32.
/// Invalid bytes are left for the parser to repair and count.
std::unique_ptr<PeekableStream> open_text(const fs::path& path);

}  // namespace corpusmill
