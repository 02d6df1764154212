#pragma once

#include "task/worker.h"

namespace corpusmill {

/// The bytes of a SentencePiece model of type "bpe" or "unigram", trained by that library on a task's train shards.
/// If they are more than `tokenizer.memory_mb` allows, it takes an even sample of their lines and says so.
std::string train_sentence_piece(Worker& worker, const std::string& type);

}  // namespace corpusmill
