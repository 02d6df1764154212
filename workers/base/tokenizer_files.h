#pragma once

#include <array>

namespace corpusmill {

/// What a model folder's tokenizer may be called, the best first.
constexpr std::array kTokenizerFiles = {"tokenizer.json",  "vocab.json",   "vocab.txt",
                                        "tokenizer.model", "spiece.model", "sentencepiece.bpe.model"};

/// The files beside it that name its special and added tokens.
constexpr std::array kTokenizerConfigFiles = {"tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"};

}  // namespace corpusmill
