#pragma once

#include "corpus/byte_stream.h"

namespace corpusmill {

/// The bytes of a plain, zstd or gzip file, told by content, across any number of frames or members.
std::unique_ptr<PeekableStream> open_decompressed(const fs::path& path);

}  // namespace corpusmill
