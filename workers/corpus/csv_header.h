#pragma once

#include <optional>

#include "corpus/csv_scanner.h"
#include "corpus/input.h"
#include "corpus/read_options.h"

namespace corpusmill {

/// The start of a CSV file, as one delimiter reads it.
struct CsvHeader {
  using Row = std::vector<std::string>;

  /// It has seen the whole sample.
  CsvScanner scanner;
  Row names{};
  /// Whether each name but the first has a space before it.
  bool has_spaces = false;
  /// Of the header and all that is above it.
  size_t bytes = 0;
  uint64_t rows = 0;
  /// The first rows below it that have as many cells, and how many others were among them.
  std::vector<Row> sample{};
  size_t ragged_rows = 0;
};

/// Finds the delimiter and the header, below any title. Throws RefusedFile if there is no header.
CsvHeader find_csv_header(Input& input, const ReadOptions& options);

/// The header, if a text's first row has a name such as `text` or `id`, and the rows below are as wide.
std::optional<CsvHeader> likely_csv_header(PeekableStream& text, const ReadOptions& options);

bool spells_number(std::string_view text);

}  // namespace corpusmill
