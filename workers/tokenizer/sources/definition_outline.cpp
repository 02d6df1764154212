#include "tokenizer/sources/definition_outline.h"

#include <simdjson.h>

#include "base/strings.h"

namespace corpusmill {

DefinitionOutline DefinitionOutline::of(std::string_view definition) {
  DefinitionOutline outline;
  const simdjson::padded_string padded(without_byte_order_mark(definition));
  simdjson::ondemand::parser parser;
  try {
    simdjson::ondemand::document document = parser.iterate(padded);
    int missing = 2;
    for (auto field : document.get_object()) {
      const std::string_view key = field.unescaped_key();
      if (key != "added_tokens" && key != "post_processor") continue;
      const std::string_view text = field.value().raw_json();
      const Json value = is_too_deep(text) ? Json() : Json::parse(text, nullptr, /*allow_exceptions=*/false);
      if (key == "added_tokens" && value.is_array()) outline.added_tokens = value;
      if (key == "post_processor" && value.is_object()) outline.post_processor = value;
      if (--missing == 0) break;
    }
  } catch (const simdjson::simdjson_error&) {
    return {};
  }
  return outline;
}

}  // namespace corpusmill
