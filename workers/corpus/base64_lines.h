#pragma once

#include "corpus/input.h"

namespace corpusmill {

/// Whether the lines are texts in base64, as warc2text writes them. Throws RefusedFile if they are one wrapped blob.
bool looks_like_base64_lines(Input& input);

}  // namespace corpusmill
