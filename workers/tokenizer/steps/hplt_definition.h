#pragma once

#include <string>
#include <vector>

#include "tokenizer/steps/definition.h"

// The WordPiece tokenizer of the HPLT models.
namespace corpusmill::hplt {

/// The longest piece that WordPiece takes, in bytes.
constexpr size_t kLongestPiece = 100;

struct Variant {
  bool lowercase = false;
  /// Ours cuts longer pieces, where the original gives [UNK].
  bool cuts_long_pieces = true;
};

/// The first five are BERT's.
std::vector<std::string> special_tokens();
/// The `tokenizer.json`, but for its tokens.
OrderedJson skeleton(const Variant& variant);
/// Which variant these steps are, if any.
std::optional<Variant> recognise(const Steps& steps);

}  // namespace corpusmill::hplt
