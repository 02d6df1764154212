#include "tokenizer/models/tokenizer_file.h"

#include "base/strings.h"

namespace corpusmill {
namespace {

[[noreturn]] void refuse_syntax(std::string_view bytes, simdjson::error_code error) {
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR) {
    throw Error(Cause::usage, "it is nested over {} deep. Check that it is a tokenizer.json", kDeepestNesting);
  }
  // Only this parser says where the mistake is.
  std::ignore = Json::parse(bytes);
  throw simdjson::simdjson_error(error);
}

}  // namespace

TokenizerFile::TokenizerFile(std::string_view bytes) {
  bytes = without_byte_order_mark(bytes);
  simdjson::dom::parser parser;
  if (const auto error = parser.parse_into_document(document_, bytes.data(), bytes.size()).get(root_)) {
    refuse_syntax(bytes, error);
  }
  for (const auto [key, value] : root_.get_object()) {
    if (key != "model") {
      definition_[key] = Json::parse(simdjson::minify(value));
      continue;
    }
    definition_[key] = Json::object();
    for (const auto [name, option] : value.get_object()) {
      if (name != "vocab" && name != "merges") definition_[key][name] = Json::parse(simdjson::minify(option));
    }
  }
}

}  // namespace corpusmill
