#include "tokenizer/steps/definition.h"

namespace corpusmill {
namespace {

Json current_spelling(Json step) {
  if (step.at("type") == "Metaspace") {
    const bool prepends = step.value("add_prefix_space", true);
    return {{"type", "Metaspace"},
            {"replacement", step.at("replacement")},
            {"prepend_scheme", prepends ? step.value("prepend_scheme", "always") : "never"},
            {"split", step.value("split", true)}};
  }
  if (step.at("type") == "ByteLevel") {
    return {{"type", "ByteLevel"},
            {"add_prefix_space", step.value("add_prefix_space", true)},
            {"use_regex", step.value("use_regex", true)}};
  }
  return step;
}

void flatten(const Json& step, const char* list_key, std::vector<Json>& out) {
  if (step.is_null()) return;
  if (step.at("type") != "Sequence") {
    out.push_back(current_spelling(step));
    return;
  }
  for (const Json& inner : step.at(list_key)) flatten(inner, list_key, out);
}

}  // namespace

Steps Steps::of(const Json& definition) {
  Steps steps;
  flatten(definition.value("normalizer", Json()), "normalizers", steps.normalizers);
  flatten(definition.value("pre_tokenizer", Json()), "pretokenizers", steps.pre_tokenizers);
  flatten(definition.value("decoder", Json()), "decoders", steps.decoders);
  return steps;
}

void refuse_component(std::string_view role, std::string_view type) {
  throw Error(Cause::usage, "its {} \"{}\" is not supported; docs/tokenizers.md lists what is", role, type);
}

}  // namespace corpusmill
