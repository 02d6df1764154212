#include "corpus/csv_header.h"

#include <map>

#include "base/strings.h"
#include "corpus/feed.h"
#include "corpus/fields.h"
#include "corpus/scanning.h"
#include "corpus/usual_fields.h"

namespace corpusmill {
namespace {

using CsvRow = CsvHeader::Row;

constexpr std::string_view kDelimiters = ",\t;|";
/// For a file of one column, whose commas and semicolons are text. It is ASCII's unit separator.
constexpr char kNoDelimiter = '\x1F';
constexpr size_t kMostTitleRows = 20;
constexpr size_t kSampleRows = 120;

/// The first rows that are not empty.
struct FirstRows {
  CsvScanner scanner;
  std::vector<CsvRow> rows{};
  /// For each, the bytes and the rows up to its end.
  std::vector<std::pair<size_t, uint64_t>> ends{};

  FirstRows(std::string_view text, bool is_whole, CsvScanner fresh, size_t most) : scanner(std::move(fresh)) {
    size_t at = 0;
    for (uint64_t row = 1; at < text.size() && rows.size() < most; ++row) {
      const size_t size = scanner.scan(text.substr(at), is_whole ? CsvScanner::Rest::nothing : CsvScanner::Rest::more);
      if (size == 0) break;
      at += size;
      if (std::ranges::all_of(scanner.cells(), &CsvScanner::Cell::is_empty)) continue;
      CsvRow& cells = rows.emplace_back();
      for (const CsvScanner::Cell& cell : scanner.cells()) cells.push_back(cell.text());
      ends.emplace_back(at, row);
      if (scanner.is_cut_short()) break;
    }
  }

  CsvHeader with_header_at(size_t index) const {
    CsvHeader header{.scanner = scanner, .bytes = ends[index].first, .rows = ends[index].second};
    for (const std::string& name : rows[index]) header.names.emplace_back(without_margins(name));
    header.has_spaces =
        rows[index].size() > 1 && std::ranges::all_of(std::span(rows[index]).subspan(1),
                                                      [](const std::string& name) { return name.starts_with(' '); });
    header.scanner.expect_columns(header.names.size());
    for (const CsvRow& row : std::span(rows).subspan(index + 1)) {
      if (row.size() == header.names.size()) {
        // Files that were joined keep their headers.
        if (row.back() != rows[index].back() || row.size() == 1) header.sample.push_back(row);
      } else {
        ++header.ragged_rows;
      }
    }
    return header;
  }
};

bool names_the_text(std::string_view cell, const ReadOptions& options) {
  return options.text_field.empty() ? is_usual_text_field(ascii_lowercase(cell)) : cell == options.text_field;
}

bool could_be_name(std::string_view cell) {
  return cell.size() <= 48 && words_in(cell) <= 4 && !cell.ends_with('.') && !cell.ends_with('!') &&
         !ends_with_foreign_stop(cell) && (cell.empty() || !spells_number(cell));
}

/// pandas numbers the columns that have no name, and a form names its columns by its questions.
bool could_be_header(const CsvRow& row) {
  const auto named = std::span(row).subspan(row.size() > 1 && row.front().empty() ? 1 : 0);
  size_t number = 0;
  const auto is_next_number = [&](const std::string& cell) { return cell == std::to_string(number++); };
  if (std::ranges::all_of(named, is_next_number)) return true;
  const auto is_question = [](std::string_view cell) { return cell.ends_with('?') || cell.ends_with("？"); };
  return !std::ranges::all_of(row, is_question) &&
         std::ranges::all_of(row, [&](const std::string& cell) { return could_be_name(cell) || is_question(cell); });
}

/// Without the empty cells at its end.
size_t filled_width(const CsvRow& row) {
  size_t width = row.size();
  while (width > 0 && row[width - 1].empty()) --width;
  return width;
}

/// A spreadsheet fills a title's row up with empty cells.
bool is_title(const CsvRow& row) {
  return row.size() > 1 && std::ranges::all_of(std::span(row).subspan(1), &std::string::empty);
}

double share_of_even_rows(const CsvHeader& header) {
  return static_cast<double>(header.sample.size() + 1) /
         static_cast<double>(header.sample.size() + header.ragged_rows + 1);
}

/// Whether a row that has the text column's name is the header, and neither a title nor data that holds that word.
bool heads_the_table(const FirstRows& first, size_t index, size_t usual_width, const ReadOptions& options) {
  const CsvRow& row = first.rows[index];
  const bool is_chosen = !options.text_field.empty();
  if (!is_chosen && is_title(row) && index + 1 < first.rows.size() && !is_title(first.rows[index + 1]) &&
      could_be_header(first.rows[index + 1])) {
    return false;
  }
  if (index == 0 || (is_chosen && row.size() == 1)) return true;
  if (usual_width == 1 && row.size() > 1) {
    // The delimiter may be a mark in the sentences of another table.
    const CsvHeader header = first.with_header_at(index);
    if (header.sample.empty() || share_of_even_rows(header) < 0.8) return false;
  }
  return std::ranges::all_of(std::span(first.rows).first(index), [&](const CsvRow& above) {
    const size_t width = filled_width(above);
    return is_title(above) || (width < filled_width(row) && (width == 1 || width != usual_width));
  });
}

/// The row that names the text column, or else the first that is as wide as most are.
std::optional<CsvHeader> header_in(const FirstRows& first, const ReadOptions& options, bool must_name_text) {
  std::map<size_t, size_t> widths;
  for (const CsvRow& row : first.rows) ++widths[row.size()];
  const auto usual =
      std::ranges::max_element(widths.rbegin(), widths.rend(), {}, [](auto width) { return width.second; });
  for (size_t index = 0; index < std::min(first.rows.size(), kMostTitleRows); ++index) {
    const CsvRow& row = first.rows[index];
    if (row.size() == 1 && first.scanner.delimiter() != kNoDelimiter) continue;
    const auto names_it = [&](const std::string& cell) { return names_the_text(without_margins(cell), options); };
    if (must_name_text ? std::ranges::any_of(row, names_it) && heads_the_table(first, index, usual->first, options)
                       : row.size() == usual->first && !is_title(row)) {
      return first.with_header_at(index);
    }
  }
  return std::nullopt;
}

/// Excel reads and writes a first line such as `sep=;`.
std::string_view declared_delimiter(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  return text.size() > 5 && ascii_lowercase(text.substr(0, 4)) == "sep=" &&
                 kDelimiters.find(text[4]) != std::string_view::npos
             ? text.substr(4, 1)
             : "";
}

std::optional<CsvHeader> best_header(std::string_view text, bool is_whole, const ReadOptions& options,
                                     bool has_spaces = false) {
  const std::string_view declared = declared_delimiter(text);
  std::vector<FirstRows> readings;
  for (const char delimiter : std::string(declared.empty() ? kDelimiters : declared) + kNoDelimiter) {
    FirstRows& first = readings.emplace_back(text, is_whole, CsvScanner(delimiter, has_spaces), kSampleRows);
    if (declared.empty() || first.rows.empty()) continue;
    first.rows.erase(first.rows.begin());
    first.ends.erase(first.ends.begin());
  }
  for (const bool must_name_text : {true, false}) {
    std::optional<CsvHeader> best;
    for (const FirstRows& first : readings) {
      auto header = header_in(first, options, must_name_text);
      if (!header) continue;
      const bool is_one_column = header->names.size() == 1;
      // Sentences have commas too, but they are neither names nor all equally wide.
      if (!must_name_text && !is_one_column && share_of_even_rows(*header) < 0.8) continue;
      if (!best || (is_one_column ? must_name_text && header->rows < best->rows && share_of_even_rows(*best) < 0.8
                                  : std::pair(best->rows, share_of_even_rows(*header)) >
                                        std::pair(header->rows, share_of_even_rows(*best)))) {
        best = std::move(header);
      }
    }
    if (!best) continue;
    if (best->has_spaces && !has_spaces) return best_header(text, is_whole, options, /*has_spaces=*/true);
    return must_name_text || could_be_header(best->names) ? best : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

bool spells_number(std::string_view text) {
  return text.find_first_not_of("0123456789+-.,eE% ") == std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos;
}

CsvHeader find_csv_header(Input& input, const ReadOptions& options) {
  size_t size = kSampleBytes;
  // Long rows must not leave the header alone in the sample.
  const auto has_few_rows = [&] {
    return FirstRows(input.stream->peek(size), /*is_whole=*/false, {kNoDelimiter, false}, 8).rows.size() < 8;
  };
  while (size < 4 * kChunkBytes && input.stream->sample(size).size() == size && has_few_rows()) size *= 4;
  const std::string_view text = input.stream->peek(size);
  if (auto header = best_header(text, text.size() < size, options)) return std::move(*header);
  throw RefusedFile(
      "{} seems to have no header row. If it has one, name the text's column with --text-field; otherwise add one that "
      "has \"{}\". {}",
      input.path.string(), options.text_field.empty() ? "text" : options.text_field, kIfPlainText);
}

std::optional<CsvHeader> likely_csv_header(PeekableStream& text, const ReadOptions& options) {
  const auto is_telling = [&](std::string_view cell) { return names_the_text(cell, options) || is_label_name(cell); };
  // Most files are no table, and a telling name in a short line near the top is quick to rule out.
  const std::string_view start = text.peek(1024);
  bool has_telling_name = false;
  for (size_t at = 0; at < start.size() && !has_telling_name;) {
    const size_t end = find_any(start, at, ',', '\t', ';', '|', '"', '\n', '\r');
    const std::string_view cell = start.substr(at, end - at);
    const bool is_short_word = cell.size() <= 48 && cell.find(' ') == std::string_view::npos;
    has_telling_name = !cell.empty() && (cell == options.text_field || (is_short_word && is_telling(cell)));
    at = end + 1;
  }
  if (!has_telling_name) return std::nullopt;
  const std::string_view sample = text.sample(kSampleBytes);
  auto header = best_header(sample, sample.size() < kSampleBytes, options);
  // Below a title, a table is part of a text.
  if (!header || header->rows > (declared_delimiter(sample).empty() ? 1 : 2)) return std::nullopt;
  const auto is_rule = [](const std::string& cell) { return cell.find_first_not_of("-: ") == std::string::npos; };
  const bool is_markdown = header->scanner.delimiter() == '|' &&
                           (header->names.front().empty() ||
                            (!header->sample.empty() && std::ranges::all_of(header->sample.front(), is_rule)));
  const bool is_likely =
      !is_markdown && !header->scanner.has_spaces() && header->names.size() > 1 && share_of_even_rows(*header) >= 0.9 &&
      (!header->sample.empty() || sample.size() == kSampleBytes) && std::ranges::any_of(header->names, is_telling) &&
      std::ranges::all_of(header->names, could_be_name);
  return is_likely ? std::move(header) : std::nullopt;
}

}  // namespace corpusmill
