#pragma once

#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// From the bytes of a `.model` file. The SentencePiece library is its plain encoder, and also the only one for Unigram
/// models: it sums scores in float32 over a whole text, so a word's ids can depend on all that came before.
std::unique_ptr<Tokenizer> load_sentence_piece(std::string_view bytes);

}  // namespace corpusmill
