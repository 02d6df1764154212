#pragma once

#include <array>

namespace corpusmill {

/// What a model folder's tokenizer may be called, the best first.
constexpr std::array kTokenizerFiles = {"tokenizer.json",  "vocab.json",   "vocab.txt",
                                        "tokenizer.model", "spiece.model", "sentencepiece.bpe.model"};

}  // namespace corpusmill
