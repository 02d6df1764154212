#pragma once

#include "base/file.h"
#include "base/json.h"

namespace corpusmill {

/// The start of a safetensors file.
struct SafetensorsHeader {
  /// By name: `dtype`, `shape` and `data_offsets`.
  Json tensors = Json::object();
  /// Where the offsets count from.
  uint64_t data_start = 0;

  static SafetensorsHeader read(const File& file);
  static std::string bytes_for(Json tensors);
};

}  // namespace corpusmill
