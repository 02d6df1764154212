#pragma once

#include "inputs/survey.h"

namespace corpusmill {

/// A file of the input, or a piece of a large one.
struct Piece {
  Source source;
  uint32_t file = 0;  ///< its place in the listing
  size_t path = 0;    ///< which of the user's paths it is from
};

/// What one task reads.
using Portion = std::vector<Piece>;

/// In the order of the input.
std::vector<Piece> input_pieces(const Survey& survey);

/// Runs of pieces, in order and of about `bytes` each. There are at most `most`, unless none may span two paths.
std::vector<Portion> even_portions(const Survey& survey, uint64_t bytes, uint64_t most, bool within_paths);
/// The pieces of each file.
std::vector<Portion> file_portions(const Survey& survey);
Portion joined(std::span<const Portion> portions);

}  // namespace corpusmill
