#pragma once

#include "corpus/read_options.h"
#include "runtime/worker.h"

namespace corpusmill {

/// The bytes of a SentencePiece model of type "bpe" or "unigram", trained by that library on a task's train shards.
/// If they are more than `tokenizer.memory_mb` allows, it takes an even sample of their lines and says so.
std::string train_sentence_piece(Worker& worker, const std::string& type);

/// The same, from the task's sources and with llama2.c's settings.
std::string train_llama_vocabulary(Worker& worker, const ReadOptions& options);

}  // namespace corpusmill
