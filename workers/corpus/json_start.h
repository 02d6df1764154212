#pragma once

#include "corpus/input.h"
#include "corpus/read_options.h"

// What the start of a text says about JSON.

namespace corpusmill {

/// Whether it starts as JSON records do.
bool looks_like_json(std::string_view start, Content named);
/// Whether it is JSON records with a text beyond doubt, though its name says that it is plain text.
bool is_plainly_json(PeekableStream& text, const ReadOptions& options);
/// Whether the name promises a record on each line, which `.json` does not.
bool is_named_json_lines(const fs::path& path);

/// Throws RefusedFile for a comment or a Markdown fence around what is not JSON lines, whose parts would pass for
/// records.
void refuse_remarks(const fs::path& path, std::string_view sample);

enum class FirstLine : uint8_t {
  one_of_many,   ///< it is a record of JSON lines, sound or not
  alone,         ///< nothing follows it
  indented,      ///< the first record goes on in the next lines
  out_of_sight,  ///< it is longer than was looked
};

/// For a text that starts with an object.
FirstLine first_line_of(PeekableStream& text, size_t most_bytes);

}  // namespace corpusmill
