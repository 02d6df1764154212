#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// llama2.c's `tokenizer.bin`.

namespace corpusmill {

struct ScoredPiece {
  float score = 0;
  std::string text;
};

/// From a SentencePiece model's pieces.
std::string write_llama_vocabulary(std::vector<ScoredPiece> pieces, uint32_t bos, uint32_t eos);
/// Empty if the bytes are not one. It has no magic number, but its sizes must add up.
std::optional<std::vector<ScoredPiece>> read_llama_vocabulary(std::string_view bytes);

}  // namespace corpusmill
