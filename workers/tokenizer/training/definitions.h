#pragma once

#include "tokenizer/steps/hplt_definition.h"
#include "tokenizer/training/bpe_trainer.h"

// The text of the `tokenizer.json` files that we train.
namespace corpusmill {

std::string word_piece_definition(const hplt::Variant& variant, const LearnedVocabulary& learned);

/// GPT-2's pipeline with BERT's five special tokens.
std::string byte_level_definition(bool lowercase, const LearnedVocabulary& learned);
std::vector<std::string> byte_level_special_tokens();

}  // namespace corpusmill
