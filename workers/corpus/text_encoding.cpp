#include "corpus/text_encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "base/unicode/utf8.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

/// So many lines in a legacy encoding are no accident, whatever comes before them.
constexpr uint64_t kLongStretch = 16;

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

std::string checked_encoding(const std::string& given) {
  if (given.empty()) return "";
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(given.c_str(), &status));
  if (U_FAILURE(status) != 0) {
    throw Error(Cause::usage,
                "input.encoding (--encoding): there is no encoding \"{}\". Give a name such as windows-1252, "
                "iso-8859-2, koi8-r, shift_jis or gb18030",
                given);
  }
  return ucnv_getType(converter.getAlias()) == UCNV_UTF8 ? "" : given;
}

TextEncoding encoding_of(std::string_view start, const std::string& given) {
  int32_t mark_size = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      start.data(), static_cast<int32_t>(std::min<size_t>(start.size(), 4)), &mark_size, &status);
  // ICU also knows the marks of UTF-7 and rarer encodings, which ordinary text may start with.
  const std::string_view name = marked != nullptr ? marked : "";
  if (name == "UTF-8") return {"", static_cast<size_t>(mark_size)};
  if (name.starts_with("UTF-16") || name.starts_with("UTF-32")) return {marked, static_cast<size_t>(mark_size)};
  // The name UTF-16 does not say which byte comes first.
  const char* unmarked =
      given.empty() || ucnv_compareNames(given.c_str(), "UTF-16") == 0 ? guess_utf16(start) : nullptr;
  return {unmarked != nullptr ? unmarked : given, 0};
}

std::unique_ptr<PeekableStream> as_utf8(std::unique_ptr<PeekableStream> stream, const fs::path& path,
                                        const std::string& given) {
  const TextEncoding encoding = encoding_of(stream->peek(4), given);
  stream->skip(encoding.mark_size);
  if (encoding.name.empty()) return stream;
  return std::make_unique<PeekableStream>(std::make_unique<Transcoder>(std::move(stream), encoding.name.c_str(), path));
}

void EncodingJudge::add(std::string_view text, uint64_t line) {
  ++lines_;
  uint64_t letters = 0;
  uint64_t invalid = 0;
  uint64_t legacy = 0;
  std::bitset<256> values;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto size = static_cast<int64_t>(text.size());
  for (int64_t offset = 0; offset < size;) {
    const int64_t start = offset;
    UChar32 code = 0;
    U8_NEXT(bytes, offset, size, code);
    letters += code >= 0x80 ? 1 : 0;
    if (code >= 0) continue;
    ++invalid;
    // A character that was cut short speaks for UTF-8, and 0xFE and 0xFF are more often damage than letters.
    if (offset - start > 1 || (bytes[start] >= 0xFE && given_.empty())) continue;
    ++legacy;
    values.set(bytes[start]);
  }
  if (invalid > 0 && invalid_lines_++ == 0) first_invalid_ = line;
  invalid_sequences_ += invalid;
  valid_lines_ += invalid == 0 && letters > 0 ? 1 : 0;
  if (stretch_.lines >= kLongStretch) return;
  if (legacy > letters) {
    if (stretch_.lines++ == 0) stretch_.first_line = line;
    stretch_.bytes += legacy;
    stretch_.values |= values;
  } else if (letters > 0) {
    stretch_ = {};
  }
}

void EncodingJudge::add_lines(std::string_view text) {
  for (uint64_t line = 0; !text.empty(); ++line) add(take_any_line(text), line);
}

std::optional<BadRecord> EncodingJudge::verdict() const {
  const bool is_mostly_invalid =
      is_first_chunk_ && invalid_sequences_ >= 8 && invalid_lines_ > valid_lines_ && invalid_lines_ * 5 >= lines_;
  const bool has_nothing_valid = valid_lines_ == 0 && stretch_.lines >= 2 &&
                                 (stretch_.bytes >= 8 || (stretch_.bytes >= 4 && stretch_.values.count() >= 3));
  if (!is_mostly_invalid && !has_nothing_valid && stretch_.lines < kLongStretch) return std::nullopt;
  return BadRecord{is_mostly_invalid ? first_invalid_ : stretch_.first_line,
                   given_.empty() ? "the text is not UTF-8 or UTF-16. Name its encoding, as in --encoding "
                                    "windows-1252, or convert it with iconv"
                                  : fmt::format("the text is not {}. Name its own encoding with --encoding", given_)};
}

void decode_documents(Buffer<char>& chunk_texts, const std::string& given, bool is_first_chunk, ParsedChunk& parsed) {
  if (given.empty() && std::ranges::all_of(parsed.documents, is_valid_utf8, &Document::text)) return;
  EncodingJudge judge(given, is_first_chunk);
  Buffer<char> decoded;
  std::vector<size_t> ends;
  for (const Document& document : parsed.documents) {
    const auto converted = given.empty() ? nullptr : as_utf8(open_memory(document.text), "a record", given);
    const std::string_view text = converted ? converted->sample(document.text.size() * 12) : document.text;
    judge.add(text, document.line);
    parsed.replaced_characters += append_repaired(text, decoded);
    ends.push_back(decoded.size());
  }
  parsed.refusal = judge.verdict();
  chunk_texts.swap(decoded);
  for (size_t index = 0, start = 0; index < ends.size(); start = ends[index++]) {
    parsed.documents[index].text = chunk_texts.bytes().substr(start, ends[index] - start);
  }
}

}  // namespace corpusmill
