#include "corpus/foreign_files.h"

#include <cctype>

#include "base/json.h"
#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "corpus/decompress.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view kind;
  std::string_view remedy;
};

constexpr std::string_view kUnpack = "Unpack it first";
constexpr std::string_view kExport = "Export its text as JSON lines, CSV or Parquet";
constexpr std::string_view kExtract = "Extract its text first, or leave it out with --pattern";
constexpr std::string_view kLeaveOut = "Leave it out with --pattern";

constexpr auto kSignatures = std::to_array<Signature>({
    {"PK\3\4", "a ZIP file", kUnpack},
    {"PK\5\6", "a ZIP file", kUnpack},
    {"7z\xBC\xAF\x27\x1C", "a 7z archive", kUnpack},
    {"Rar!\x1A\x07", "a RAR archive", kUnpack},
    {"\x04\x22\x4D\x18", "an LZ4 file", kUnpack},
    {"LZIP\1", "an lzip file", kUnpack},
    {"\x5D\0\0"sv, "an LZMA file", kUnpack},
    {"\x89LZO", "an LZO file", kUnpack},
    {"\x1F\x9D", "a file of Unix compress", kUnpack},
    {"\xFF\x06\0\0sNaPpY"sv, "a Snappy file", kUnpack},
    {"%PDF-", "a PDF file", kExtract},
    {"{\\rtf1", "an RTF document", kExtract},
    {"\xD0\xCF\x11\xE0", "an old Excel or Word file", kExport},
    {"SQLite format 3\0"sv, "an SQLite database", kExport},
    {"Obj\1", "an Avro file", kExport},
    {"ORC", "an ORC file", kExport},
    {"\x89HDF", "an HDF5 file", kExport},
    {"\x93NUMPY", "a NumPy array", kExport},
    {"\x80\x02", "a Python pickle", kExport},
    {"\x80\x03", "a Python pickle", kExport},
    {"\x80\x04", "a Python pickle", kExport},
    {"\x80\x05", "a Python pickle", kExport},
    {"\x89PNG", "a PNG image", kLeaveOut},
    {"\xFF\xD8\xFF", "a JPEG image", kLeaveOut},
    {"GIF8", "a GIF image", kLeaveOut},
    {"RIFF", "a sound, image or video file", kLeaveOut},
    {"\177ELF", "a program", kLeaveOut},
});

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// In lower case, from its first element on.
std::string markup_after_preamble(std::string_view text) {
  while (starts_with_any(text, {"<?xml", "<!--"})) {
    const size_t end = text.find(text[1] == '?' ? "?>" : "-->");
    if (end == std::string_view::npos) break;
    text = without_indent(text.substr(text.find('>', end) + 1));
  }
  return ascii_lowercase(text.substr(0, 64));
}

bool is_server_message(std::string_view line) {
  std::string words = ascii_lowercase(line);
  if (words.ends_with('.')) words.pop_back();
  if (words.size() > 4 && parse_whole(words.substr(0, 3))) words.erase(0, words.find_first_not_of(": ", 3));
  constexpr std::array kMessages = {"not found",
                                    "entry not found",
                                    "repository not found",
                                    "revision not found",
                                    "unauthorized",
                                    "forbidden",
                                    "access denied",
                                    "bad request",
                                    "bad gateway",
                                    "too many requests",
                                    "internal server error",
                                    "service unavailable",
                                    "invalid username or password",
                                    "invalid credentials in authorization header"};
  return is_among(words, kMessages) ||
         starts_with_any(words, {"found. redirecting to ", "temporary redirect. redirecting to ",
                                 "moved permanently. redirecting to "}) ||
         (starts_with_any(words, {"access to dataset ", "access to model "}) &&
          words.find(" is restricted") != std::string::npos);
}

bool is_json_error(std::string_view text, const ReadOptions& options) {
  constexpr std::array kKeys = {"error", "message", "detail", "code", "status", "documentation_url"};
  const std::string_view first_key = without_indent(text.substr(1));
  if (first_key.empty() || !is_among(first_key.substr(1, first_key.find('"', 1) - 1), kKeys)) return false;
  const Json answer = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!answer.is_object() || answer.contains(options.text_field)) return false;
  bool is_error = answer.contains("error");
  for (const auto& [key, value] : answer.items()) {
    if (!is_among(key, kKeys)) return false;
    is_error = is_error || (value.is_string() && is_server_message(value.get<std::string>()));
  }
  return is_error;
}

}  // namespace

void refuse_other_formats(const fs::path& path, std::string_view start) {
  if (codec_of(start) != Codec::none) throw RefusedFile("{} is compressed twice. Unpack it once", path.string());
  for (const auto& [mark, kind, remedy] : kSignatures) {
    if (!start.starts_with(mark)) continue;
    // Text may start with a mark that is only letters, but it does not go on with control characters.
    const bool is_word = std::ranges::all_of(mark, [](unsigned char byte) { return std::isalnum(byte) != 0; });
    if (is_word && std::ranges::none_of(start.substr(0, 64), [](unsigned char byte) { return byte < '\t'; })) continue;
    if (mark == "PK\3\4" && (start.find("[Content_Types].xml") != std::string_view::npos ||
                             start.find("opendocument") != std::string_view::npos)) {
      throw RefusedFile("{} is an office document, such as .xlsx or .docx, which is a ZIP file. Save it as CSV or text",
                        path.string());
    }
    if (is_valid_utf8(start.substr(0, 64)) && start.find('\0') == std::string_view::npos) {
      throw RefusedFile("{} is {}. {}. {}", path.string(), kind, remedy, kIfPlainText);
    }
    throw RefusedFile("{} is {}. {}", path.string(), kind, remedy);
  }
}

void refuse_stand_ins(const Input& input, std::string_view start, const ReadOptions& options) {
  const fs::path& path = input.path;
  constexpr std::string_view kAgain = "If a download failed, fetch the file again";
  const std::string_view text = without_margins(without_byte_order_mark(start));
  if (text.starts_with("version https://git-lfs.github.com/spec/")) {
    throw RefusedFile("{} is a Git LFS pointer, not the file that it stands for. Fetch that with `git lfs pull`",
                      path.string());
  }
  if (text.starts_with('<') && !input.is_named_source()) {
    const std::string markup = markup_after_preamble(text);
    if (markup.starts_with("<error>") && text.find("<Code>") != std::string_view::npos) {
      throw RefusedFile("{} is a server's error page in XML, not a corpus. {}. {}", path.string(), kAgain,
                        kIfPlainText);
    }
    // Whoever names a separator has looked at the text.
    if (!options.separator.empty() && (input.named() == Content::text || input.named() == Content::unknown)) return;
    if (starts_with_any(markup, {"<!doctype html", "<html>", "<html ", "<html\n", "<html\r", "<head>", "<body>"})) {
      throw RefusedFile("{} is a web page (HTML), not a corpus. {}; otherwise extract its text first. {}",
                        path.string(), kAgain, kIfPlainText);
    }
    if (text.starts_with("<?xml") || markup.starts_with("<mediawiki")) {
      throw RefusedFile("{} is XML. {}. {}", path.string(), kExtract, kIfPlainText);
    }
  }
  constexpr size_t kLongestMessage = 1000;
  if (start.size() > kLongestMessage || !is_valid_utf8(text)) return;
  if (text.starts_with('{') ? is_json_error(text, options)
                            : text.find('\n') == std::string_view::npos && is_server_message(text)) {
    throw RefusedFile("{} is a server's error message, not a corpus: {:.200}. {}. {}", path.string(), text, kAgain,
                      kIfPlainText);
  }
}

}  // namespace corpusmill
