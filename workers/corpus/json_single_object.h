#pragma once

#include "corpus/input.h"
#include "corpus/json_outline.h"
#include "corpus/read_options.h"

namespace corpusmill {

/// For a file that is one object. If that is a table, or has records under a key, this takes `input.stream` and returns
/// a line for each row. If it is one record, it returns null.
std::unique_ptr<PeekableStream> rows_of_single_object(Input& input, ReadOptions& options, JsonOutline outline);

[[noreturn]] void refuse_orient(const fs::path& path, std::string_view orient);

}  // namespace corpusmill
