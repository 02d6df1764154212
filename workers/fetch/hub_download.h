#pragma once

#include "contract/downloads.h"
#include "fetch/download_progress.h"

namespace corpusmill {

/// The file gets its name only when it has the size and checksum that the hub lists. Until then it is in `partials`.
/// One that is there already is read and checked instead.
void download(const WantedHubFile& wanted, const fs::path& partials, DownloadProgress& progress);

}  // namespace corpusmill
