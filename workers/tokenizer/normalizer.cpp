#include "tokenizer/normalizer.h"

#include "tokenizer/definition.h"
#include "tokenizer/regex.h"
#include "tokenizer/text_edit.h"
#include "tokenizer/unicode_forms.h"

namespace corpusmill {
namespace {

Normalizer make_replace(const Json& step) {
  return [pattern = Regex::from_json(step.at("pattern")),
          content = step.at("content").get<std::string>()](std::string& text) {
    Buffer<char> scratch;
    TextEdit edit(text, scratch);
    pattern.for_each_match(text, [&](size_t begin, size_t end) { edit.replace(begin, end, content); });
    text = std::string(edit.result());
  };
}

}  // namespace

Normalizer make_normalizer(const Json& step) {
  const std::string type = step.at("type");
  if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD") {
    return [&form = NormalForm::named(type)](std::string& text) { text = form.apply_plainly(text); };
  }
  if (type == "Replace") return make_replace(step);
  if (type == "Lowercase") {
    return [](std::string& text) {
      Buffer<char> scratch;
      text = lowercase(text, scratch);
    };
  }
  refuse_component("normalizer", type);
}

}  // namespace corpusmill
