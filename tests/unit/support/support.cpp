#include "support.h"

#include <zstd.h>

#include <array>

#include "base/unicode/utf8.h"
#include "formats/gzip.h"

namespace corpusmill {

Scratch::Scratch() : path_(temporary_name(fs::temp_directory_path() / "corpusmill-test")) { make_directories(path_); }

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const std::string& name, std::string_view bytes) const {
  return write_file(path_ / name, bytes, false).path;
}

int rounds(int usual) {
  const char* factor = std::getenv("CORPUSMILL_FUZZ");
  return factor != nullptr ? usual * std::stoi(factor) : usual;
}

Buffer<char> padded(std::string_view text) {
  Buffer<char> buffer;
  buffer.append(text);
  std::fill_n(buffer.end(), kPadding, text.empty() ? ' ' : text.back());
  return buffer;
}

std::string awkward_text(Random& random, size_t pieces) {
  static constexpr std::array kFragments = {" ",
                                            " ",
                                            " ",
                                            "  ",
                                            "\n",
                                            "\n\n",
                                            " \n ",
                                            "\t",
                                            "\r\n",
                                            "the",
                                            "cat",
                                            "The",
                                            "a",
                                            "I",
                                            "_",
                                            "'s",
                                            "'LL",
                                            "'ſ",
                                            "\r",
                                            "\v",
                                            "«",
                                            "\u2003",
                                            "\u1680",
                                            "'",
                                            "7",
                                            "2017",
                                            ".",
                                            ",",
                                            "-",
                                            "\"",
                                            "\\",
                                            "▁",
                                            "█",
                                            "é",
                                            "e\u0301",
                                            "\u0301",
                                            "\u0323\u0307",
                                            "\u00A0",
                                            "\u00A8",
                                            "\u3000",
                                            "\u2028",
                                            "\u0085",
                                            "\u200D",
                                            "\u200B",
                                            "ﬁ",
                                            "²",
                                            "½",
                                            "İ",
                                            "Σ",
                                            "ß",
                                            "с",
                                            "слово",
                                            "٣",
                                            "中",
                                            "文。",
                                            "ｶﾞ",
                                            "\u1100\u1161\u11A8",
                                            "한",
                                            "กำ",
                                            "😀",
                                            "\u32FF",
                                            "\U0001FBF0",
                                            "[MASK]",
                                            "[MASK_1]",
                                            "[SEP",
                                            "<s>",
                                            "\x1F",
                                            "\x7F"};
  std::string text;
  for (size_t left = random.below(pieces + 1); left > 0; --left) {
    std::string fragment = kFragments[random.below(kFragments.size())];
    if (random.below(10) == 0) {
      const auto code = static_cast<char32_t>(random.below(random.below(2) == 0 ? 0x3400 : 0x20000));
      if (code < 0xD800 || code > 0xDFFF) fragment = to_utf8(code);
    }
    for (size_t copies = random.below(25) == 0 ? 1 + random.below(random.below(4) == 0 ? 130 : 12) : 1; copies > 0;
         --copies) {
      text += fragment;
    }
  }
  return text;
}

std::string damaged(std::string bytes, Random& random) {
  bytes[random.below(bytes.size())] = static_cast<char>(random.next());
  return bytes;
}

std::string gzipped(std::string_view data) {
  Buffer<char> member;
  compress_member(data, member);
  return std::string(member.bytes());
}

std::string zstd_compressed(std::string_view data) {
  std::string frame(ZSTD_compressBound(data.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), data.data(), data.size(), 1));
  return frame;
}

}  // namespace corpusmill
