#pragma once

#include "tokenizer/encoder.h"

namespace corpusmill {

/// The tuned encoder for HPLT tokenizers, for text without added tokens. Empty for any other tokenizer.
EncoderFactory hplt_encoders(const Tokenizer& tokenizer);

}  // namespace corpusmill
