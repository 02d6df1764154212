#pragma once

#include "runtime/worker.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_task_tokenizer(const Worker& worker, const std::string& name = "tokenizer");

/// As the task's settings ask.
EncoderFactory task_encoders(const Worker& worker, const Tokenizer& tokenizer);
SpecialIds task_special_ids(const Worker& worker, const Tokenizer& tokenizer);

}  // namespace corpusmill
