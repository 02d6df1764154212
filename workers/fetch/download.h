#pragma once

#include "contract/downloads.h"

namespace corpusmill {

/// Fetches several files at a time. The first failure stops the others, which keep what they have.
void download_all(const DownloadList& list);

}  // namespace corpusmill
