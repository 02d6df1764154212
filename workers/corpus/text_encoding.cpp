#include "corpus/text_encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <array>

#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

void write_lone_surrogate(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                          int32_t /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  constexpr UChar kLowSurrogate = 0xDC00;
  ucnv_cbToUWriteUChars(arguments, &kLowSurrogate, 1, 0, status);
}

class Transcoder final : public ByteStream {
 public:
  Transcoder(std::unique_ptr<PeekableStream> inner, const char* encoding, fs::path path)
      : inner_(std::move(inner)), path_(std::move(path)) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding, &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    // What cannot be decoded becomes an invalid byte, which the parsers replace and count like any other.
    ucnv_setToUCallBack(from_.getAlias(), write_lone_surrogate, nullptr, nullptr, nullptr, &status);
    ucnv_setSubstChars(to_.getAlias(), "\xFF", 1, &status);
    check(status);
  }

  size_t read(char* data, size_t size) override {
    char* out = data;
    while (out != data + size && !finished_) {
      const std::string_view block = inner_->peek(size_t{64} << 10);
      const char* in = block.data();
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, data + size, &in, block.data() + block.size(),
                     pivot_.data(), &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), /*reset=*/0,
                     /*flush=*/static_cast<UBool>(block.empty()), &status);
      inner_->skip(static_cast<size_t>(in - block.data()));
      if (status == U_BUFFER_OVERFLOW_ERROR) continue;
      check(status);
      finished_ = block.empty();
    }
    return static_cast<size_t>(out - data);
  }
  uint64_t disk_position() const override { return inner_->disk_position(); }

 private:
  void check(UErrorCode status) const {
    if (U_FAILURE(status) != 0) throw DamagedFile(path_, fmt::format("it cannot be decoded: {}", u_errorName(status)));
  }

  std::unique_ptr<PeekableStream> inner_;
  fs::path path_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
  bool finished_ = false;
};

/// UTF-16 without a mark shows itself by the zero half of its ASCII characters.
const char* guess_utf16(std::string_view start) {
  if (start.size() < 4) return nullptr;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return "UTF-16BE";
  return nullptr;
}

}  // namespace

TextEncoding encoding_of(std::string_view start) {
  int32_t mark_size = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      start.data(), static_cast<int32_t>(std::min<size_t>(start.size(), 4)), &mark_size, &status);
  // ICU also knows the marks of UTF-7 and rarer encodings, which ordinary text may start with.
  const std::string_view name = marked != nullptr ? marked : "";
  if (name == "UTF-8") return {nullptr, static_cast<size_t>(mark_size)};
  if (name.starts_with("UTF-16") || name.starts_with("UTF-32")) return {marked, static_cast<size_t>(mark_size)};
  return {guess_utf16(start), 0};
}

std::unique_ptr<PeekableStream> as_utf8(std::unique_ptr<PeekableStream> stream, const fs::path& path) {
  const TextEncoding encoding = encoding_of(stream->peek(4));
  stream->skip(encoding.mark_size);
  if (encoding.name == nullptr) return stream;
  return std::make_unique<PeekableStream>(std::make_unique<Transcoder>(std::move(stream), encoding.name, path));
}

void refuse_other_encoding(const fs::path& path, std::string_view start) {
  uint64_t lines = 0;
  uint64_t invalid = 0;
  uint64_t valid_non_ascii = 0;
  uint64_t first_invalid = 0;
  size_t invalid_sequences = 0;
  Buffer<char> scratch;
  for (size_t offset = 0; offset < start.size(); ++lines) {
    const std::string_view line = start.substr(offset, start.find('\n', offset) - offset);
    offset += line.size() + 1;
    if (is_valid_utf8(line)) {
      valid_non_ascii += std::ranges::all_of(line, is_ascii) ? 0 : 1;
      continue;
    }
    if (invalid++ == 0) first_invalid = lines + 1;
    scratch.clear();
    invalid_sequences += append_repaired(line, scratch);
  }
  if (invalid_sequences >= 8 && invalid > valid_non_ascii && invalid * 5 >= lines) {
    throw Error(Cause::bad_input,
                "{}:{}: the file is not UTF-8 or UTF-16; it may be Latin-1 or another legacy encoding. "
                "Convert it, as in `iconv -f WINDOWS-1252 -t UTF-8`",
                path.string(), first_invalid);
  }
}

}  // namespace corpusmill
