#pragma once

#include "runtime/worker.h"

namespace corpusmill {

struct TokenizerFile {
  fs::path path;
  std::string bytes;
};

/// The run's tokenizer, after checking that it is the very file that was trained or planned with.
TokenizerFile read_task_tokenizer(const Worker& worker, const std::string& name = "tokenizer");

}  // namespace corpusmill
