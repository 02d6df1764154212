#pragma once

#include "corpus/feed.h"

namespace corpusmill {

/// `stream` holds the file's bytes, decompressed.
std::unique_ptr<Feed> open_table_feed(const Source& source, TableKind kind, std::unique_ptr<ByteStream> stream,
                                      const ReadOptions& options);

/// Offsets of row groups, about `piece_bytes` apart.
std::vector<uint64_t> cuts_in_parquet(const fs::path& path, uint64_t piece_bytes);

}  // namespace corpusmill
