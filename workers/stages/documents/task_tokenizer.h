#pragma once

#include "contract/encoding.h"
#include "runtime/worker.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_tokenizer(const Worker& worker, const TaskTokenizer& tokenizer);

/// A task's tokenizer, ready to encode as its settings ask.
struct LoadedEncoding {
  LoadedEncoding(const Worker& worker, const Encoding& encoding);

  size_t vocabulary_size() const { return tokenizer->vocabulary().size(); }

  std::unique_ptr<Tokenizer> tokenizer;
  SpecialIds special;
  EncoderFactory make_encoder;
};

}  // namespace corpusmill
