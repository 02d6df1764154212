#pragma once

#include "formats/indexed_dataset.h"
#include "runtime/worker.h"

namespace corpusmill {

/// Throws unless Retro can use the dataset, as far as its header tells.
void check_for_retro(const IndexedDataset& dataset);
/// The task's `retro.bert_lowercase`, settled by its BERT tokenizer if that is `auto`.
bool bert_lowercases(const Worker& worker);

}  // namespace corpusmill
