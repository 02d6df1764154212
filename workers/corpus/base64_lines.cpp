#include "corpus/base64_lines.h"

#include <set>

#include "base/base64.h"
#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "corpus/plain_text.h"
#include "corpus/scanning.h"
#include "corpus/text_encoding.h"
#include "corpus/text_feed.h"

namespace corpusmill {
namespace {

/// Words, hashes and DNA are base64 too, but they decode to noise.
bool reads_as_text(std::string_view bytes) {
  const auto is_control = [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); };
  if (static_cast<size_t>(std::ranges::count_if(bytes, is_control)) * 200 > bytes.size()) return false;
  return is_valid_utf8(bytes) || static_cast<size_t>(std::ranges::count(bytes, ' ')) * 16 > bytes.size();
}

void parse_base64(Chunk& chunk, const ReadOptions& options, ParsedChunk& parsed) {
  // Decoding shortens text, so the buffer does not move while documents point into it.
  chunk.texts.clear();
  chunk.texts.spare(chunk.bytes.size());
  for (std::string_view rest = chunk.bytes.bytes(); !rest.empty(); ++parsed.lines) {
    const std::string_view line = without_margins(without_byte_order_mark(take_any_line(rest)));
    const char* const start = chunk.texts.end();
    if (line.empty()) continue;
    if (append_from_base64(line, chunk.texts)) {
      parsed.documents.push_back({{start, chunk.texts.end()}, parsed.lines});
    } else {
      parsed.bad_records.push_back({parsed.lines, "it is not base64, as the file's first lines are"});
      parsed.ends_mid_record = rest.empty() && !chunk.bytes.bytes().ends_with('\n');
    }
  }
  decode_documents(chunk.texts, options.encoding, chunk.is_first, parsed);
}

ReadOptions settle_base64(ReadOptions options, PeekableStream& /*stream*/, const fs::path& path) {
  return without_fields(std::move(options), path, "base64 text");
}

}  // namespace

const TextFormat kBase64Lines = {"base64 lines",         settle_base64,
                                 whole_lines_of_any_end, starts_after_any_line_end,
                                 parse_base64,           "Check that each line is one document"};

bool looks_like_base64_lines(Input& input) {
  std::string_view rest = input.stream->sample(kSampleBytes);
  const bool is_whole = rest.size() < kSampleBytes;
  std::vector<size_t> sizes;
  size_t others = 0;
  Buffer<char> decoded;
  while (!rest.empty() && others <= sizes.size() + 2) {
    std::string_view line = without_margins(take_any_line(rest));
    if (line.empty()) continue;
    const bool is_part = rest.empty() && !is_whole;
    if (is_part) line.remove_suffix(line.size() % 4);
    decoded.clear();
    // Prose shows itself at once.
    const bool is_base64 = line.find(' ') == std::string_view::npos && append_from_base64(line, decoded);
    const std::string_view text = decoded.bytes();
    if (is_base64 &&
        reads_as_text(is_part && !text.empty() ? text.substr(0, character_start(text, text.size() - 1)) : text)) {
      sizes.push_back(line.size());
    } else {
      ++others;
    }
  }
  constexpr size_t kTellingSize = 24;
  if (sizes.size() <= 2 * others || std::ranges::max(sizes) < kTellingSize) return false;
  if (sizes.size() > 2 && (sizes[0] == 64 || sizes[0] == 76) && std::set(sizes.begin(), sizes.end() - 1).size() == 1) {
    throw RefusedFile("{} is one text in base64, wrapped into lines. Decode it with `base64 -d`. {}",
                      input.path.string(), kIfPlainText);
  }
  return true;
}

}  // namespace corpusmill
