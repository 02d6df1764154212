#include "formats/llama_vocabulary.h"

#include "base/buffer.h"
#include "base/token.h"
#include "formats/little_endian.h"

namespace corpusmill {

std::string write_llama_vocabulary(std::vector<ScoredPiece> pieces, uint32_t bos, uint32_t eos) {
  if (bos < pieces.size()) pieces[bos].text = "\n<s>\n";
  if (eos < pieces.size()) pieces[eos].text = "\n</s>\n";
  std::string entries;
  size_t longest = 0;
  for (auto& [score, text] : pieces) {
    for (size_t at = 0; (at = text.find(kSpaceMark, at)) != std::string::npos;) {
      text.replace(at, kSpaceMark.size(), " ");
    }
    longest = std::max(longest, text.size());
    put(entries, std::bit_cast<uint32_t>(score), 4);
    put(entries, text.size(), 4);
    entries += text;
  }
  std::string bytes;
  put(bytes, longest, 4);
  return bytes + entries;
}

std::optional<std::vector<ScoredPiece>> read_llama_vocabulary(std::string_view bytes) {
  std::vector<ScoredPiece> pieces;
  size_t longest = 0;
  size_t at = 4;
  while (at + 8 <= bytes.size()) {
    const auto size = load<uint32_t>(&bytes[at + 4]);
    pieces.push_back({load<float>(&bytes[at]), std::string(bytes.substr(at + 8, size))});
    longest = std::max<size_t>(longest, size);
    at += size_t{8} + size;
  }
  return at == bytes.size() && longest > 0 && longest == load<uint32_t>(bytes.data()) ? std::optional(pieces)
                                                                                      : std::nullopt;
}

}  // namespace corpusmill
