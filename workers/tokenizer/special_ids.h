#pragma once

#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// The ids that masked language modelling needs. kNoToken where the tokenizer has none.
struct SpecialIds {
  TokenId pad = kNoToken;
  TokenId cls = kNoToken;
  TokenId sep = kNoToken;
  TokenId mask = kNoToken;

  static SpecialIds of(const Tokenizer& tokenizer);
};

}  // namespace corpusmill
