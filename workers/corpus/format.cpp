#include "corpus/format.h"

#include <algorithm>

#include "task/file_kind.h"
#include "task/log.h"

namespace corpusmill {

namespace {

bool looks_like_json(std::string_view start) {
  if (start.starts_with('{')) {
    return start.substr(std::min(start.find_first_not_of(" \t", 1), start.size())).starts_with('"');
  }
  // Prose may open with a quotation too, but a long bare string's end may be out of sight.
  const size_t end = start.find_first_of("\r\n");
  return start.starts_with('"') && (end == std::string_view::npos || start[end - 1] == '"');
}

}  // namespace

const Format& detect_format(const fs::path& path, PeekableStream& stream) {
  const Content named = file_kind(path.filename().string()).content;
  std::string_view start = stream.peek(4096);
  if (named != Content::json && static_cast<size_t>(std::ranges::count(start, '\0')) * 20 > start.size()) {
    throw Error(Cause::bad_input, "{} is not text: it is full of zero bytes. Leave it out with --pattern",
                path.string());
  }
  if (named == Content::text) return kPlainText;
  start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
  if (named == Content::json && start.starts_with('[')) {
    throw Error(Cause::bad_input, "{} is one JSON array. Write one record per line, as `jq -c '.[]'` does",
                path.string());
  }
  if (named == Content::json || looks_like_json(start)) return kJsonLines;
  log("{} is read as plain text, since it does not start like JSON", path.string());
  return kPlainText;
}

}  // namespace corpusmill
