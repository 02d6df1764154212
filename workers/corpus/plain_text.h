#pragma once

#include "corpus/byte_stream.h"

namespace corpusmill {

constexpr std::string_view kEndOfText = "<|endoftext|>";

/// Whether kEndOfText stands between documents, and is not just mentioned in one.
bool is_cut_by_end_of_text(std::string_view sample);

/// With CRLF and CR as LF, so that a separator that holds a line end is found wherever the file was saved.
std::unique_ptr<PeekableStream> with_unified_line_ends(std::unique_ptr<PeekableStream> text);

}  // namespace corpusmill
