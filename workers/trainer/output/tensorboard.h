#pragma once

#include "base/json.h"

// TensorBoard's event files: TFRecord frames around `Event` protocol buffers.
namespace corpusmill::tensorboard {

/// The record that starts a file.
std::string header();
/// A record with the numbers of one line of `metrics.jsonl`. Its wall time is the line's `seconds`.
std::string event(const Json& line);

}  // namespace corpusmill::tensorboard
