#pragma once

#include "corpus/feed.h"

namespace corpusmill {

bool looks_like_tar(std::string_view start, Content named);

/// Reads the members in the archive's order, and chooses them by their names, as among a folder's files.
std::unique_ptr<Feed> open_archive_feed(Input input, const ReadOptions& options);

}  // namespace corpusmill
