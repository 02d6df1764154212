#include "corpus/feed.h"

#include <algorithm>

#include "base/log.h"
#include "corpus/decompress.h"
#include "corpus/json_array.h"
#include "corpus/table_feed.h"
#include "corpus/text_encoding.h"
#include "corpus/text_feed.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

constexpr size_t kStartBytes = 4096;

std::string_view without_indent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool looks_like_json_lines(std::string_view start) {
  if (start.starts_with('{')) {
    return start.substr(std::min(start.find_first_not_of(" \t", 1), start.size())).starts_with('"');
  }
  // Prose may open with a quotation too, but a long bare string's end may be out of sight.
  const size_t end = start.find_first_of("\r\n");
  return start.starts_with('"') && (end == std::string_view::npos || start[end - 1] == '"');
}

bool looks_like_json_array(std::string_view start, Content named) {
  if (!start.starts_with('[')) return false;
  const std::string_view first = without_indent(start.substr(1));
  return named == Content::json || (first.starts_with('{') && without_indent(first.substr(1)).starts_with('"'));
}

std::optional<TableKind> table_kind(const fs::path& path, std::string_view start) {
  const Content named = file_kind(path.filename().string()).content;
  // Text may start with these letters too, but not go on with a control character.
  const bool binary = std::ranges::any_of(start.substr(0, 16), [](unsigned char byte) { return byte < '\t'; });
  if (start.starts_with("PAR1") && (binary || named == Content::parquet)) return TableKind::parquet;
  if (start.starts_with("ARROW1\0\0"sv)) return TableKind::arrow_file;
  if (start.starts_with("\xFF\xFF\xFF\xFF") && binary) return TableKind::arrow_stream;
  if (named == Content::parquet || named == Content::arrow) {
    throw DamagedFile(path,
                      fmt::format("it does not start as {} does{}", named == Content::arrow ? "Arrow" : "Parquet",
                                  start.starts_with("version https://git-lfs") ? ": it is a Git LFS pointer" : ""));
  }
  return std::nullopt;
}

void refuse_archives(const fs::path& path, std::string_view start) {
  const bool is_tar = start.size() > 262 && start.substr(257, 5) == "ustar" && start[99] == 0;
  const char* name = start.starts_with("PK\3\4")             ? "ZIP"
                     : start.starts_with("\x04\x22\x4D\x18") ? "LZ4"
                     : is_tar                                ? "tar"
                                                             : nullptr;
  if (name != nullptr) throw Error(Cause::bad_input, "{} is a {} file. Unpack it first", path.string(), name);
}

const TextFormat& text_format(const fs::path& path, std::string_view start) {
  const Content named = file_kind(path.filename().string()).content;
  if (named != Content::json && static_cast<size_t>(std::ranges::count(start, '\0')) * 20 > start.size()) {
    throw Error(Cause::bad_input,
                "{} is not text: it is full of zero bytes. Leave it out with --pattern, or if it is UTF-16, give it a "
                "byte order mark",
                path.string());
  }
  if (named == Content::text) return kPlainText;
  start = without_indent(start);
  if (looks_like_json_array(start, named)) return kJsonArray;
  return named == Content::json || looks_like_json_lines(start) ? kJsonLines : kPlainText;
}

std::vector<uint64_t> cuts_in_text(const fs::path& path, const TextFormat& format, uint64_t piece_bytes,
                                   const ReadOptions& options) {
  const File file = File::open(path);
  const uint64_t pieces = (file.size() + piece_bytes / 2) / piece_bytes;
  std::vector<uint64_t> cuts;
  Buffer<char> window;
  uint64_t last = 0;
  // A few windows without a record's end mean that the file has hardly any.
  for (uint64_t piece = 1, misses = 0; piece < pieces && misses < 4; ++piece, ++misses) {
    const uint64_t end = file.size() / pieces * piece;
    for (uint64_t size = 4096; size <= (16U << 20) && size < 4 * (end - last); size *= 4) {
      window.resize(std::min(size, end - last));
      file.read_at(end - window.size(), window.data(), window.size());
      // The window's first line may lack its start, and so look blank.
      const size_t skipped = window.bytes().find_first_of("\r\n");
      if (skipped == std::string_view::npos) continue;
      const size_t first = window.bytes().substr(skipped).starts_with("\r\n") ? skipped + 2 : skipped + 1;
      const size_t whole = format.whole_records(window.bytes().substr(first), options);
      if (whole == 0) continue;
      cuts.push_back(last = end - window.size() + first + whole);
      misses = 0;
      break;
    }
  }
  return cuts;
}

}  // namespace

std::unique_ptr<Feed> open_feed(const Source& source, const ReadOptions& options) {
  const fs::path path = source.path;
  auto stream = open_decompressed(path);
  if (const auto kind = table_kind(path, stream->peek(kStartBytes))) {
    return open_table_feed(source, *kind, std::move(stream), options);
  }
  refuse_archives(path, stream->peek(kStartBytes));
  stream = as_utf8(std::move(stream), path);
  const TextFormat& format = text_format(path, stream->peek(kStartBytes));
  if (&format == &kPlainText && file_kind(path.filename().string()).content != Content::text) {
    log("{} is read as plain text, since it does not start like JSON", path.string());
  }
  if (&format == &kJsonArray) stream = array_as_lines(std::move(stream), path);
  ReadOptions settled = format.settle(options, *stream, path);
  if (source.bytes() == source.size) {
    return std::make_unique<TextFeed>(path, std::move(stream), format, std::move(settled));
  }

  const uint64_t mark = encoding_of(open_bytes(path)->peek(4)).mark_size;
  const uint64_t begin = std::max(source.begin, mark);
  return std::make_unique<TextFeed>(path, open_bytes(path, begin, source.end), format, std::move(settled),
                                    TextFeed::Start{source.begin, begin - mark});
}

std::vector<uint64_t> find_cuts(const fs::path& path, uint64_t piece_bytes, const ReadOptions& options) {
  const auto stream = open_bytes(path);
  std::string_view start = stream->peek(kStartBytes);
  if (codec_of(start) != Codec::none) return {};
  if (const auto kind = table_kind(path, start)) {
    return kind == TableKind::parquet ? cuts_in_parquet(path, piece_bytes) : std::vector<uint64_t>();
  }
  const TextEncoding encoding = encoding_of(start);
  if (encoding.name != nullptr) return {};
  const TextFormat& format = text_format(path, start.substr(encoding.mark_size));
  if (&format == &kJsonArray || (&format == &kPlainText && options.text_unit == TextUnit::file)) return {};
  return cuts_in_text(path, format, piece_bytes, options);
}

}  // namespace corpusmill
