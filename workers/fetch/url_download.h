#pragma once

#include "contract/downloads.h"
#include "fetch/download_progress.h"

namespace corpusmill {

/// The file gets its name only when it is whole and has the checksum, if one is given. It goes on from where an
/// earlier attempt stopped, and does nothing if the file is there.
void download(const WantedUrl& wanted, DownloadProgress& progress);

/// What the server says that the file's size is; 0 if it does not.
uint64_t remote_size(const std::string& url);

}  // namespace corpusmill
