#pragma once

#include "contract/train_tokenizer.h"
#include "runtime/worker.h"

namespace corpusmill {

void train_tokenizer(Worker& worker, const TrainTokenizer& task);
void train_for_llama2c(Worker& worker, const TrainLlamaVocabulary& task);

}  // namespace corpusmill
