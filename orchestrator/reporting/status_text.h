#pragma once

#include "base/json.h"

// A status report's JSON, for people.
namespace corpusmill {

/// The table, each failure's cause and log, and the command to run next.
std::string status_text(const Json& report);
/// "shard 2/2, train-tokenizer running, ..."
std::string progress_line(const Json& report);

}  // namespace corpusmill
