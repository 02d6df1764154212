#pragma once

#include "formats/indexed_dataset.h"
#include "task/worker.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// retro-chunks: task i of K writes every K-th block, and a list of them.
void write_blocks(Worker& worker);
/// retro-merge: the merged tables, and the files that describe the database.
void write_database(Worker& worker);

/// Throws unless Retro can use the dataset, as far as its header tells.
void check_for_retro(const IndexedDataset& dataset);
/// The task's `retro.bert_lowercase`, settled by its BERT tokenizer if that is `auto`.
bool bert_lowercases(const Worker& worker);

}  // namespace corpusmill
