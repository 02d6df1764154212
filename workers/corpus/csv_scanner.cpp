#include "corpus/csv_scanner.h"

#include "corpus/scanning.h"

namespace corpusmill {
namespace {

constexpr size_t kNeverClosed = SIZE_MAX;
constexpr size_t kClosedMidCell = SIZE_MAX - 1;

}  // namespace

bool CsvScanner::Cell::is_empty() const {
  return quoting == Quoting::doubled ? raw.size() == 2 : without_indent(raw).empty();
}

std::string CsvScanner::Cell::text() const {
  if (quoting == Quoting::none || quoting == Quoting::stray) return std::string(raw);
  const char escape = quoting == Quoting::doubled ? '"' : '\\';
  std::string text;
  for (size_t at = 1; at + 1 < raw.size(); ++at) {
    if (raw[at] == escape && (raw[at + 1] == '"' || raw[at + 1] == escape)) ++at;
    text += raw[at];
  }
  return text;
}

/// The place after the quote that closes the cell at `start`.
size_t CsvScanner::quoted_end(std::string_view text, size_t start, bool has_backslashes) const {
  for (size_t at = start + 1; at < text.size(); at += 2) {
    at = has_backslashes ? find_any(text, at, '"', '\\') : std::min(text.find('"', at), text.size());
    if (at == text.size()) break;
    if (text[at] == '\\') continue;
    const char next = at + 1 < text.size() ? text[at + 1] : '\n';
    if (next == delimiter_ || next == '\n' || next == '\r') return at + 1;
    if (next != '"' || has_backslashes) return kClosedMidCell;
  }
  return kNeverClosed;
}

/// Whether what seems to be one quoted cell runs over several lines that are each a row. A sentence that opens a quote
/// and a later one that ends with one look like that.
bool CsvScanner::is_whole_rows(std::string_view text, size_t start, size_t end) const {
  if (columns_ < 2 || find_any(text.substr(0, end), start, '\n', '\r') == end) return false;
  const auto starts_with_digit = [&](size_t line) { return text[line] >= '0' && text[line] <= '9'; };
  // In a sentence, a space follows the mark.
  if (is_punctuation() && !has_spaces_ &&
      text.substr(start, end - start).find(std::string{delimiter_, ' '}) != std::string_view::npos) {
    return false;
  }
  for (size_t line = 0; line < end;) {
    const size_t line_end = find_any(text, line, '\n', '\r');
    // If one row starts with its number, they all do.
    if (is_punctuation() && line_end > line && starts_with_digit(0) && !starts_with_digit(line)) return false;
    const auto delimiters = static_cast<size_t>(std::ranges::count(text.substr(line, line_end - line), delimiter_));
    if (line_end > line && delimiters + 1 != columns_) return false;
    line = line_end + 1;
  }
  return true;
}

size_t CsvScanner::scan(std::string_view text, Rest rest) {
  cells_.clear();
  is_cut_short_ = false;
  bool has_bare_quotes = has_bare_quotes_;
  size_t end = 0;
  for (size_t start = 0; start == 0 || (end < text.size() && text[end] == delimiter_); start = end + 1) {
    if (has_spaces_ && start > 0 && text.substr(start).starts_with(' ')) ++start;
    Quoting quoting = Quoting::none;
    if (text.substr(start).starts_with('"')) {
      quoting = Quoting::doubled;
      end = quoted_end(text, start, /*has_backslashes=*/false);
      if (end == kClosedMidCell && text[text.find('"', start + 1) - 1] == '\\') {
        quoting = Quoting::backslashed;
        end = quoted_end(text, start, /*has_backslashes=*/true);
      }
      if (end == kNeverClosed && (rest == Rest::more || (rest == Rest::too_far && !has_bare_quotes))) return 0;
      if (end == kNeverClosed && rest == Rest::nothing && !has_bare_quotes) {
        is_cut_short_ = is_punctuation() || has_needed_quotes_ || (!text.ends_with('\n') && !text.ends_with('\r'));
      }
      if (end < kClosedMidCell && has_bare_quotes) {
        if (rest == Rest::more && find_any(text, end, '\n', '\r') == text.size()) return 0;
        if (is_whole_rows(text, start, end)) end = kClosedMidCell;
      }
      if (end >= kClosedMidCell) {
        quoting = Quoting::stray;
      } else if (!has_needed_quotes_) {
        has_needed_quotes_ = find_any(text, start + 1, delimiter_, '\n', '\r', '"') + 1 < end;
      }
    }
    if (quoting == Quoting::none || quoting == Quoting::stray) {
      end = find_any(text, start, delimiter_, '\n', '\r', '"');
      if (end < text.size() && text[end] == '"') {
        has_bare_quotes = true;
        end = find_any(text, end, delimiter_, '\n', '\r');
      }
    }
    cells_.push_back({text.substr(start, end - start), quoting});
  }
  // A final CR may yet be followed by its LF.
  if (rest != Rest::nothing && end + 1 >= text.size()) return 0;
  if (!is_cut_short_) has_bare_quotes_ = has_bare_quotes;
  return std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
}

void CsvScanner::append_row(Buffer<char>& out) const {
  for (const Cell& cell : cells_) {
    if (cell.quoting == Quoting::none || cell.quoting == Quoting::doubled) {
      out.append(cell.raw);
    } else {
      out.push_back('"');
      for (const char byte : cell.text()) {
        if (byte == '"') out.push_back('"');
        out.push_back(byte);
      }
      out.push_back('"');
    }
    out.push_back(&cell == &cells_.back() ? '\n' : delimiter_);
  }
}

}  // namespace corpusmill
