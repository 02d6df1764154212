#include "fetch/transfer.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "base/strings.h"
#include "fetch/hub.h"

namespace corpusmill {
namespace {

bool brings_file(const HttpResponse& head) { return head.status == 200 || head.status == 206; }

}  // namespace

Transfer::Transfer(std::string url, fs::path partial, std::optional<uint64_t> size, DownloadProgress& progress)
    : url_(std::move(url)), partial_(std::move(partial)), size_(size), progress_(progress), total_(size.value_or(0)) {}

void Transfer::complete() {
  make_directories(partial_.parent_path());
  if (size_ && held() > *size_) discard();
  if (size_ && fs::exists(partial_) && held() == *size_) return count(*size_, *size_);
  Retries retries;
  // A server that cannot resume may break off for ever, so only new ground earns more tries.
  for (uint64_t furthest = held();;) {
    std::optional<HttpResponse> response;
    try {
      response = try_once();
    } catch (const ConnectionFailure& failure) {
      if (held() > furthest) {
        furthest = held();
        retries = {};
        progress_.say(fmt::format("{}; trying again", failure.what()));
      } else if (const auto wait = retries.after(failure)) {
        progress_.wait(*wait);
      } else {
        throw Error(Cause::error, "{}. Run again to go on from there", failure.what());
      }
      continue;
    }
    if (brings_file(*response)) return;
    const auto wait = retries.after(url_, *response);
    if (!wait) refuse(*response);
    progress_.wait(*wait);
  }
}

void Transfer::discard() {
  fs::remove(partial_);
  count(0, total_);
}

void Transfer::date(int64_t seconds) const { set_modified(partial_, seconds); }

void Transfer::commit(const fs::path& path) const {
  make_directories(path.parent_path());
  fs::rename(partial_, path);
  sync_directory(path.parent_path());
}

HttpResponse Transfer::try_once() {
  HttpRequest request = request_for(url_);
  const auto conditions = resumption_headers();
  count(conditions ? held() : 0, total_);
  if (conditions && position_ > 0) {
    request.headers = *conditions;
    request.headers.push_back(fmt::format("Range: bytes={}-", position_));
  }
  std::optional<File> file;
  HttpResponse response = http_send(request, [&](const HttpResponse& head, std::string_view bytes) {
    if (!brings_file(head)) return;
    if (!file) file = open_for(head);
    if (size_ && position_ + bytes.size() > *size_) {
      discard();
      throw Error(Cause::bad_input, "{} is longer than the {} bytes that the hub lists, and was not kept. Try again",
                  url_, *size_);
    }
    file->write(bytes);
    count(position_ + bytes.size(), total_);
  });
  if (response.status == 416 && position_ > 0) {
    discard();
    return try_once();
  }
  if (!brings_file(response)) return response;
  if (!file) file = open_for(response);
  file->sync();
  file->close();
  if (total_ > 0 && position_ != total_) {
    throw BrokenTransfer(Cause::error, "cannot fetch {}: it ended at byte {} of {}", url_, position_, total_);
  }
  return response;
}

File Transfer::open_for(const HttpResponse& head) {
  const auto total_in = [this](std::string_view header) { return size_.value_or(parse_whole(header).value_or(0)); };
  if (head.status == 200) {
    discard();
    note_start(head);
    count(0, total_in(head.header("content-length")));
    return File::create(partial_);
  }
  const std::string range = head.header("content-range");
  if (!range.starts_with(fmt::format("bytes {}-", position_))) {
    discard();
    throw BrokenTransfer(Cause::error, "cannot fetch {}: the server sent another range than we asked for", url_);
  }
  if (position_ == 0) {
    discard();
    note_start(head);
  } else {
    progress_.say(fmt::format("resuming {} at byte {}", url_, position_));
  }
  count(position_, total_in(range.substr(range.find('/') + 1)));
  return File::append(partial_);
}

void Transfer::count(uint64_t position, uint64_t total) {
  progress_.count(static_cast<int64_t>(position - std::exchange(position_, position)),
                  static_cast<int64_t>(total - std::exchange(total_, total)));
}

void set_modified(const fs::path& path, int64_t seconds) {
  const std::array<timespec, 2> times = {{{0, UTIME_NOW}, {seconds, 0}}};
  utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

}  // namespace corpusmill
