#pragma once

#include <string>

#include "base/error.h"

namespace corpusmill {

/// A checksum of the files that decide how MeCab segments. Throws a usage error unless the folder holds a whole,
/// compiled dictionary of Korean in UTF-8.
std::string checked_korean_dictionary(const fs::path& folder);

}  // namespace corpusmill
