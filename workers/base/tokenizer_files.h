#pragma once

#include <array>

namespace corpusmill {

/// What a model folder's tokenizer may be called, the best first.
inline constexpr std::array kTokenizerFiles = {
    "tokenizer.json",          "vocab.json",  "vocab.txt",          "tokenizer.model",    "spiece.model",
    "sentencepiece.bpe.model", "tekken.json", "tokenizer.model.v3", "tokenizer.model.v7", "tiktoken.model"};

/// The files beside it that name its special and added tokens. The model's own two give the end token by its id.
inline constexpr std::array kTokenizerConfigFiles = {"tokenizer_config.json", "special_tokens_map.json",
                                                     "added_tokens.json", "generation_config.json", "config.json"};

}  // namespace corpusmill
