#include "base/file_kind.h"

#include <algorithm>
#include <string>

#include "base/strings.h"

namespace corpusmill {

FileKind file_kind(std::string_view name) {
  std::string rest = ascii_lowercase(name);
  const auto strip = [&rest](std::initializer_list<std::string_view> extensions) {
    const auto* found = std::ranges::find_if(extensions, [&](auto extension) { return rest.ends_with(extension); });
    if (found != extensions.end()) rest.resize(rest.size() - found->size());
    return found != extensions.end();
  };
  FileKind kind;
  if (strip({".zst", ".zstd"})) {
    kind.codec = Codec::zstd;
  } else if (strip({".gz", ".gzip"})) {
    kind.codec = Codec::gzip;
  } else if (strip({".xz"})) {
    kind.codec = Codec::xz;
  } else if (strip({".bz2", ".bzip2"})) {
    kind.codec = Codec::bzip2;
  }
  if (strip({".jsonl", ".ndjson", ".json"})) {
    kind.content = Content::json;
  } else if (strip({".txt", ".text", ".md", ".rst"})) {
    kind.content = Content::text;
  } else if (strip({".parquet", ".pq"})) {
    kind.content = Content::parquet;
  } else if (strip({".arrow", ".arrows", ".feather"})) {
    kind.content = Content::arrow;
  } else if (strip({".csv"})) {
    kind.content = Content::csv;
  } else if (strip({".tsv"})) {
    kind.content = Content::tsv;
  } else if (strip({".wet"})) {
    kind.content = Content::wet;
  } else if (strip({".tar"})) {
    kind.content = Content::tar;
  } else if (kind.codec == Codec::none && strip({".tgz"})) {
    kind = {Content::tar, Codec::gzip};
  }
  return kind;
}

}  // namespace corpusmill
