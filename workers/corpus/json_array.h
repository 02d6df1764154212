#pragma once

#include "corpus/byte_stream.h"

namespace corpusmill {

/// One JSON array as a line for each of its items, so that it streams like JSONL however large it is.
std::unique_ptr<PeekableStream> array_as_lines(std::unique_ptr<PeekableStream> array, const fs::path& path);

}  // namespace corpusmill
