#include "fetch/download.h"

#include <unistd.h>

#include "base/pipeline.h"
#include "fetch/hub_download.h"
#include "fetch/url_download.h"

namespace corpusmill {

void download_all(const DownloadList& list) {
  // As many as the hub's own client uses. They mostly wait, so the number of CPUs does not matter.
  constexpr unsigned kConnections = 8;
  if (list.size() == 0) return;
  const fs::path first = list.urls.empty() ? list.hub_files.front().path : list.urls.front().path;
  DownloadProgress progress(list.size(), first.filename());
  for (const WantedHubFile& wanted : list.hub_files) progress.count(0, static_cast<int64_t>(wanted.file.size));
  parallel_for(list.size(), kConnections, [&](size_t index, unsigned) {
    try {
      if (index < list.urls.size()) {
        download(list.urls[index], progress);
      } else {
        download(list.hub_files[index - list.urls.size()], list.partials, progress);
      }
      progress.count_file();
    } catch (const DownloadProgress::Abandoned&) {
      return;
    } catch (...) {
      progress.abandon();
      throw;
    }
  });
  progress.finish();
  // It stays if it holds a part of a file that is not wanted now.
  rmdir(list.partials.c_str());
}

}  // namespace corpusmill
