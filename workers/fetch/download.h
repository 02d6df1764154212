#pragma once

#include "base/json.h"

namespace corpusmill {

/// Fetches `url` to `path`, which gets its name only when the file is whole and, if `sha256` is not empty, has that
/// checksum. It goes on from where an earlier attempt stopped, and does nothing if the file is there.
void download(const std::string& url, const std::string& sha256, const fs::path& path);

/// What the server says that the file's size is; 0 if it does not.
uint64_t remote_size(const std::string& url);

}  // namespace corpusmill
