#pragma once

#include <vector>

#include "base/json.h"

namespace corpusmill {

/// Keeps keys in the order given, so that a file lists its tokens by id.
using OrderedJson = nlohmann::ordered_json;

/// A tokenizer's steps as `tokenizer.json` gives them: sequences flattened, and old spellings made current.
struct Steps {
  std::vector<Json> normalizers;
  std::vector<Json> pre_tokenizers;
  std::vector<Json> decoders;

  static Steps of(const Json& definition);
};

[[noreturn]] void refuse_component(std::string_view role, std::string_view type);

}  // namespace corpusmill
