#pragma once

#include "contract/encoding.h"
#include "runtime/worker.h"

namespace corpusmill {

struct TokenizerBytes {
  fs::path path;
  std::string bytes;
};

/// A task's tokenizer, after checking that it is the very file that was trained or planned with.
TokenizerBytes read_tokenizer_bytes(const Worker& worker, const TaskTokenizer& tokenizer);

}  // namespace corpusmill
