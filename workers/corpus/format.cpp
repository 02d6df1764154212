#include "corpus/format.h"

#include <algorithm>

#include "task/file_kind.h"

namespace corpusmill {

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
  return named == Content::json || start.starts_with("{\"") ? kJsonLines : kPlainText;
}

}  // namespace corpusmill
