#pragma once

#include "corpus/input.h"
#include "corpus/read_options.h"

// Files that are no corpus, whatever their names say. Each function throws RefusedFile, saying what the file is.

namespace corpusmill {

/// How much of a file's start these need.
constexpr size_t kStartBytes = 4096;

/// PDF, ZIP and other formats that we do not read.
void refuse_other_formats(const fs::path& path, std::string_view start);

/// What a failed download leaves in a file's place: a Git LFS pointer, a web page or a server's message.
void refuse_stand_ins(const Input& input, std::string_view start, const ReadOptions& options);

}  // namespace corpusmill
