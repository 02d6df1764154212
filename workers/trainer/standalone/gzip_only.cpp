// Takes the place of corpus/decompress.cpp in a trainer that is built against a site's PyTorch. Token shards are gzip,
// and every system has zlib.
#include <zlib.h>

#include "corpus/decompress.h"

namespace corpusmill {
namespace {

class ZlibStream final : public ByteStream {
 public:
  explicit ZlibStream(fs::path path) : path_(std::move(path)), file_(gzopen(path_.c_str(), "rbe"), gzclose) {
    if (!file_) throw_errno("read", path_);
    gzbuffer(file_.get(), 256 << 10);
  }

  size_t read(char* data, size_t size) override {
    const size_t count = gzfread(data, 1, size, file_.get());
    int problem = Z_OK;
    gzerror(file_.get(), &problem);
    if (problem == Z_ERRNO) throw_errno("read", path_);
    if (problem == Z_MEM_ERROR) throw std::bad_alloc();
    if (problem == Z_OK) return count;
    throw DamagedFile(path_, fmt::format("{} (near byte {})",
                                         problem == Z_BUF_ERROR ? "the file is cut short" : "its gzip data is damaged",
                                         disk_position()));
  }

  uint64_t disk_position() const override { return static_cast<uint64_t>(gzoffset(file_.get())); }

 private:
  fs::path path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
};

}  // namespace

std::unique_ptr<PeekableStream> open_decompressed(const fs::path& path) {
  return std::make_unique<PeekableStream>(std::make_unique<ZlibStream>(path));
}

}  // namespace corpusmill
