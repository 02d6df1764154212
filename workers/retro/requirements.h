#pragma once

#include "base/json.h"
#include "formats/indexed_dataset.h"

namespace corpusmill {

/// Throws unless Retro can use the dataset, as far as its header tells.
void check_for_retro(const IndexedDataset& dataset);
/// `retro.bert_lowercase`, settled by the BERT tokenizer's file if that is `auto`.
bool bert_lowercases(std::string_view choice, const fs::path& tokenizer);

}  // namespace corpusmill
