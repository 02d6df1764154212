#pragma once

#include <vector>

#include "corpus/json_cursor.h"

// Streams that give one JSON record on each line, whatever the layout of the JSON that they read.

namespace corpusmill {

/// Values that follow each other, as jq prints them.
std::unique_ptr<PeekableStream> values_as_lines(JsonCursor cursor);

/// The items of the list or object at the cursor. If `ends_file`, nothing may follow it.
std::unique_ptr<PeekableStream> items_as_lines(JsonCursor cursor, bool ends_file);

/// Each cursor is at a list or an object, and all have equally many items. The first cursor tells the progress.
std::unique_ptr<PeekableStream> columns_as_lines(std::vector<std::pair<std::string, JsonCursor>> columns);

}  // namespace corpusmill
