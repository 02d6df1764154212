#pragma once

#include "contract/encoding.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// The text of `tokenizer_stats.txt`: how well the tokenizer covers the validation set, then every token's count.
std::string describe_tokenizer(const Tokenizer& tokenizer, const fs::path& validation, const TextPreparation& steps);

}  // namespace corpusmill
