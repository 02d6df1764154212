#include "plan/input_pieces.h"

namespace corpusmill {

std::vector<Piece> input_pieces(const Survey& survey) {
  const std::vector<size_t>& ends = survey.input.path_ends;
  std::vector<Piece> pieces;
  pieces.reserve(survey.input.files.size());
  for (uint32_t file = 0; file < survey.input.files.size(); ++file) {
    Piece rest{survey.input.files[file], file,
               static_cast<size_t>(std::ranges::upper_bound(ends, file) - ends.begin())};
    if (const auto cuts = survey.cuts.find(rest.source.path); cuts != survey.cuts.end()) {
      for (const uint64_t cut : cuts->second) {
        pieces.emplace_back(rest).source.end = cut;
        rest.source.begin = cut;
      }
    }
    pieces.push_back(std::move(rest));
  }
  return pieces;
}

std::vector<Portion> even_portions(const Survey& survey, uint64_t bytes, uint64_t most, bool within_paths) {
  const uint64_t total = survey.input.bytes();
  const uint64_t count = std::clamp<uint64_t>((total + bytes / 2) / bytes, 1, most);
  std::vector<Portion> portions;
  std::pair<uint64_t, size_t> last;
  uint64_t before = 0;
  for (Piece& piece : input_pieces(survey)) {
    // A piece goes to the portion that its middle lies in.
    const std::pair place((before + piece.source.bytes() / 2) / (total / count + 1), within_paths ? piece.path : 0);
    if (std::exchange(last, place) != place || portions.empty()) portions.emplace_back();
    before += piece.source.bytes();
    portions.back().push_back(std::move(piece));
  }
  return portions;
}

std::vector<Portion> file_portions(const Survey& survey) {
  std::vector<Portion> portions(survey.input.files.size());
  for (Piece& piece : input_pieces(survey)) portions[piece.file].push_back(std::move(piece));
  return portions;
}

Portion joined(std::span<const Portion> portions) {
  Portion whole;
  for (const Portion& portion : portions) whole.insert(whole.end(), portion.begin(), portion.end());
  return whole;
}

}  // namespace corpusmill
