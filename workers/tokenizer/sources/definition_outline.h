#pragma once

#include "base/json.h"

namespace corpusmill {

/// The small parts of a `tokenizer.json`, read without its model.
struct DefinitionOutline {
  Json added_tokens = Json::array();
  Json post_processor{};

  /// What is damaged is left out, for `Tokenizer::parse` to report.
  static DefinitionOutline of(std::string_view definition);
};

}  // namespace corpusmill
