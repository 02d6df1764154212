#pragma once

#include "task/worker.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// The run's tokenizer, after checking that it is the very file that was trained or planned with.
std::unique_ptr<Tokenizer> load_task_tokenizer(const Worker& worker);

}  // namespace corpusmill
