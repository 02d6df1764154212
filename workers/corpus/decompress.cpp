#include "corpus/decompress.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <span>

#include "support/buffer.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

/// Drives a codec over a file, and insists that the file ends where a frame does.
class Decompressor : public ByteStream {
 public:
  Decompressor(std::unique_ptr<ByteStream> file, fs::path path) : file_(std::move(file)), path_(std::move(path)) {}

  size_t read(char* data, size_t size) final {
    std::span<char> out(data, size);
    while (!out.empty()) {
      if (pending_.empty()) refill();
      const bool exhausted = pending_.empty();
      if (exhausted && between_frames_) break;
      const size_t room = out.size();
      between_frames_ = step(pending_, out, between_frames_);
      if (exhausted && !between_frames_ && out.size() == room) fail("the file is cut short: it ends mid-frame");
    }
    return size - out.size();
  }
  uint64_t disk_position() const final { return file_->disk_position() - pending_.size(); }

 protected:
  /// Moves the start of both spans past what it used. Returns true if a frame has just ended.
  virtual bool step(std::span<char>& in, std::span<char>& out, bool starts_frame) = 0;

  [[noreturn]] void fail(std::string_view problem) const {
    throw DamagedFile(path_, fmt::format("{} (near byte {})", problem, disk_position()));
  }

 private:
  void refill() {
    constexpr size_t kReadSize = size_t{256} << 10;
    block_.resize(kReadSize);
    pending_ = {block_.data(), file_->read(block_.data(), kReadSize)};
  }

  std::unique_ptr<ByteStream> file_;
  fs::path path_;
  Buffer<char> block_;
  std::span<char> pending_;
  bool between_frames_ = true;
};

class Zstd final : public Decompressor {
 public:
  using Decompressor::Decompressor;

 private:
  bool step(std::span<char>& in, std::span<char>& out, bool starts_frame) override {
    constexpr int kLongestWindowLog = 31;  // zstd --long=31
    if (starts_frame) ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kLongestWindowLog);
    ZSTD_inBuffer source{in.data(), in.size(), 0};
    ZSTD_outBuffer target{out.data(), out.size(), 0};
    const size_t result = ZSTD_decompressStream(context_.get(), &target, &source);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result) != 0) fail(fmt::format("its zstd data is damaged: {}", ZSTD_getErrorName(result)));
    in = in.subspan(source.pos);
    out = out.subspan(target.pos);
    return result == 0;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

class Gzip final : public Decompressor {
 public:
  using Decompressor::Decompressor;

 private:
  bool step(std::span<char>& in, std::span<char>& out, bool starts_frame) override {
    if (starts_frame) {
      isal_inflate_init(&state_);
      isal_gzip_header_init(&header_);
      in_header_ = true;
    }
    state_.next_in = reinterpret_cast<uint8_t*>(in.data());
    state_.avail_in = static_cast<uint32_t>(in.size());
    state_.next_out = reinterpret_cast<uint8_t*>(out.data());
    state_.avail_out = static_cast<uint32_t>(std::min<size_t>(out.size(), size_t{1} << 30));
    const size_t room = state_.avail_out;
    // isal_inflate would read the header itself, but forgets its flags if the header spans two reads.
    const int result = in_header_ ? isal_read_gzip_header(&state_, &header_) : isal_inflate(&state_);
    if (result == ISAL_INCORRECT_CHECKSUM) fail("its gzip checksum is wrong");
    if (result < 0) fail("its gzip data is damaged");
    if (in_header_ && result == ISAL_DECOMP_OK) {
      in_header_ = false;
      state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
    in = in.last(state_.avail_in);
    out = out.subspan(room - state_.avail_out);
    return state_.block_state == ISAL_BLOCK_FINISH;
  }

  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = false;
};

bool is_zstd(std::string_view start) {
  if (start.size() < 4) return false;
  const auto magic = load<uint32_t>(start.data());
  return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

void refuse_other_formats(const fs::path& path, std::string_view start) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOthers = {{{"\xFD\x37zXZ\0"sv, "xz"},
                                                                                     {"BZh91AY&SY", "bzip2"},
                                                                                     {"PK\3\4", "ZIP"},
                                                                                     {"PAR1\x15", "Parquet"},
                                                                                     {"\x04\x22\x4D\x18", "LZ4"}}};
  for (const auto& [magic, name] : kOthers) {
    if (start.starts_with(magic)) {
      throw Error(Cause::bad_input, "{} is a {} file. Convert it to JSONL or text: plain, zstd or gzip", path.string(),
                  name);
    }
  }
}

}  // namespace

std::unique_ptr<PeekableStream> open_decompressed(const fs::path& path) {
  auto file = open_bytes(path);
  const std::string_view start = file->peek(10);
  if (is_zstd(start)) return std::make_unique<PeekableStream>(std::make_unique<Zstd>(std::move(file), path));
  if (start.starts_with("\x1F\x8B")) {
    return std::make_unique<PeekableStream>(std::make_unique<Gzip>(std::move(file), path));
  }
  refuse_other_formats(path, start);
  // Even no data at all compresses to a header, so this is a transfer that failed.
  const bool named_compressed = path.extension() == ".zst" || path.extension() == ".gz";
  if (named_compressed && start.size() < 4) throw DamagedFile(path, "the file is cut short: it has no header");
  return file;
}

}  // namespace corpusmill
