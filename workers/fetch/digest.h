#pragma once

#include "base/error.h"

namespace corpusmill {

std::string sha256_of(const fs::path& path);
/// The SHA-1 by which Git knows a file with these bytes.
std::string git_blob_id_of(const fs::path& path);

}  // namespace corpusmill
