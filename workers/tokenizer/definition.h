#pragma once

#include <vector>

#include "task/json.h"

namespace corpusmill {

/// A tokenizer's steps as `tokenizer.json` gives them: sequences flattened, and old spellings made current.
struct Steps {
  std::vector<Json> normalizers;
  std::vector<Json> pre_tokenizers;

  static Steps of(const Json& definition);
  bool operator==(const Steps&) const = default;
};

[[noreturn]] void refuse_component(std::string_view role, std::string_view type);

}  // namespace corpusmill
