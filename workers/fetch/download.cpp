#include "fetch/download.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/folder_lock.h"
#include "base/log.h"
#include "base/progress_display.h"
#include "base/receipt.h"
#include "base/strings.h"
#include "fetch/http.h"

namespace corpusmill {
namespace {

std::string sha256_of(const fs::path& path) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (!context || EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) != 1) {
    throw Error(Cause::error, "OpenSSL has no SHA-256");
  }
  File::open(path).for_each_block(
      [&](std::string_view block) { EVP_DigestUpdate(context.get(), block.data(), block.size()); });
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal_ex(context.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

uint64_t size_in(std::string_view header) { return parse_whole(header).value_or(0); }

[[noreturn]] void refuse_status(const std::string& url, long status) {
  throw Error(Cause::bad_input, "cannot fetch {}: the server answers with status {}. Check the address, or try later",
              url, status);
}

class Download {
 public:
  Download(std::string url, fs::path path)
      : url_(std::move(url)),
        path_(std::move(path)),
        partial_(path_.parent_path() / ".partial"),
        notes_path_(path_.parent_path() / ".notes.json"),
        notes_(read_state(notes_path_).value_or(Json::object())),
        last_(notes_) {}

  void fetch(const std::string& sha256) {
    if (is_whole(sha256)) return;
    for (int fruitless = 0; true;) {
      const uint64_t before = held();
      try {
        if (transfer()) break;
        if (++fruitless > 2) refuse_status(url_, 416);
      } catch (const ConnectionFailure& failure) {
        // A server that cannot resume may break off for ever.
        if (held() <= before && ++fruitless > 2) {
          throw Error(Cause::error, "{}. Run again to go on from there", failure.what());
        }
        log("{}; trying again", failure.what());
      }
    }
    refuse_placeholder();
    if (!sha256.empty()) {
      if (const std::string found = sha256_of(partial_); found != sha256) {
        fs::remove(partial_);
        throw Error(Cause::bad_input, "{} has SHA-256 {}, not {}, and was not kept. Check the address and the checksum",
                    url_, found, sha256);
      }
    }
    finish(sha256);
  }

 private:
  uint64_t held() const { return file_status(partial_).value_or(FileStatus{}).size; }

  /// Servers answer with such things in place of an error.
  void refuse_placeholder() const {
    std::string start = ascii_lowercase(File::open(partial_).read_up_to(64));
    std::erase_if(start, [](unsigned char byte) { return std::isspace(byte) != 0; });
    if (held() > 0 && !start.starts_with("<!doctypehtml") && !start.starts_with("<html")) return;
    const bool is_empty = held() == 0;
    fs::remove(partial_);
    throw Error(Cause::bad_input, "{} is {}, not a corpus. Give the address of the raw file", url_,
                is_empty ? "empty" : "a web page");
  }

  bool is_whole(const std::string& sha256) {
    const auto status = file_status(path_);
    if (!status || status->size != notes_.value("size", UINT64_MAX)) return false;
    if (sha256.empty() || notes_.value("sha256", "") == sha256) return true;
    if (sha256_of(path_) != sha256) return false;
    notes_["sha256"] = sha256;
    write_state(notes_path_, notes_);
    return true;
  }

  /// Returns false if the part that we hold turned out to be of no use.
  bool transfer() {
    // Without a version to compare, the rest could be of another file.
    const std::string version = notes_.value("version", "");
    size_ = version.empty() ? 0 : held();
    std::vector<std::string> headers;
    if (size_ > 0) headers = {fmt::format("Range: bytes={}-", size_), "If-Range: " + version};
    std::optional<File> file;
    std::optional<ProgressDisplay> display;
    const HttpResponse response = http_stream(url_, headers, [&](const HttpResponse& head, std::string_view bytes) {
      if (head.status == 416 && size_ > 0) return;
      if (!file) {
        file = begin(head);
        display.emplace("download");
      }
      file->write(bytes);
      size_ += bytes.size();
      if (display->is_due()) {
        display->show(total_ > 0 ? static_cast<double>(size_) / static_cast<double>(total_) : 0, progress_text());
      }
    });
    if (response.status == 416 && size_ > 0) return !fs::remove(partial_);
    if (!file) file = begin(response);
    file->sync();
    file->close();
    if (display) display->finish(progress_text());
    if (total_ > 0 && size_ != total_) {
      throw ConnectionFailure(Cause::error, "cannot fetch {}: it ended at byte {} of {}", url_, size_, total_);
    }
    return true;
  }

  File begin(const HttpResponse& head) {
    if (head.status != 200 && head.status != 206) refuse_status(url_, head.status);
    if (head.header("content-type").starts_with("text/html")) {
      throw Error(Cause::bad_input, "{} is a web page, not a corpus. Give the address of the raw file", url_);
    }
    if (head.status == 206) {
      const std::string range = head.header("content-range");
      if (!range.starts_with(fmt::format("bytes {}-", size_))) {
        fs::remove(partial_);
        throw ConnectionFailure(Cause::error, "cannot fetch {}: the server sent another range than we asked for", url_);
      }
      total_ = size_in(range.substr(range.find('/') + 1));
      log("resuming {} at byte {}", url_, size_);
      return File::append(partial_);
    }
    fs::remove(partial_);
    size_ = 0;
    total_ = size_in(head.header("content-length"));
    const std::string tag = head.header("etag");
    notes_ = {{"version", tag.empty() || tag.starts_with("W/") ? head.header("last-modified") : tag},
              {"modified", head.modified}};
    write_state(notes_path_, notes_);
    log("downloading {}", url_);
    return File::create(partial_);
  }

  std::string progress_text() const {
    const auto megabytes = [](uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
    return fmt::format("{}: {:.1f}{} MiB", path_.filename().string(), megabytes(size_),
                       total_ > 0 ? fmt::format(" of {:.1f}", megabytes(total_)) : "");
  }

  /// A file in the way is our earlier download, or the user's edit of it.
  void make_way() const {
    const auto status = file_status(path_);
    const bool is_ours = status && status->size == last_.value("size", UINT64_MAX) &&
                         status->modified_ns == last_.value("modified_ns", status->modified_ns);
    if (!is_ours) set_aside_unless_ours(path_, {}, path_.string() + ".edited");
    fs::remove(path_);
  }

  void finish(const std::string& sha256) {
    // With the server's time, fetching the same file again makes no task stale.
    if (const int64_t modified = notes_.value("modified", int64_t{0}); modified > 0) {
      const std::array<timespec, 2> times = {{{0, UTIME_NOW}, {modified, 0}}};
      utimensat(AT_FDCWD, partial_.c_str(), times.data(), 0);
    }
    notes_.update({{"size", held()}, {"sha256", sha256}, {"modified_ns", file_status(partial_).value().modified_ns}});
    make_way();
    write_state(notes_path_, notes_);
    fs::rename(partial_, path_);
    sync_directory(path_.parent_path());
  }

  std::string url_;
  fs::path path_;
  fs::path partial_;
  fs::path notes_path_;
  Json notes_;
  Json last_;  ///< the notes as the last download left them
  uint64_t size_ = 0;
  uint64_t total_ = 0;
};

}  // namespace

void download(const std::string& url, const std::string& sha256, const fs::path& path) {
  const FolderLock lock(path.parent_path() / ".lock", "downloading", std::chrono::seconds(0));
  Download(url, path).fetch(sha256);
}

uint64_t remote_size(const std::string& url) {
  const HttpResponse response = http_request(Method::head, url, "");
  // Some servers answer only GET.
  if (response.status == 404 || response.status == 410) refuse_status(url, response.status);
  return response.status == 200 ? size_in(response.header("content-length")) : 0;
}

}  // namespace corpusmill
