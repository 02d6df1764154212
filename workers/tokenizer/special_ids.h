#pragma once

#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// The ids that masked language modelling needs. kNoToken where the tokenizer has none.
struct SpecialIds {
  TokenId pad = kNoToken;
  TokenId cls = kNoToken;
  TokenId sep = kNoToken;
  TokenId mask = kNoToken;

  /// `roles` names tokens as a model's config does, as in {"mask_token": "<mask>"}. The usual names fill its gaps.
  static SpecialIds of(const Tokenizer& tokenizer, const Json& roles);
};

}  // namespace corpusmill
