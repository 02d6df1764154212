#include "stages/encode/stages.h"
#include "tokenizer/import.h"

namespace corpusmill {

Json describe_given_tokenizer(const Json& question) {
  const fs::path path = question.at("tokenizer").get<std::string>();
  ImportedTokenizer imported = import_tokenizer(path);
  const auto tokenizer = imported.parse();
  const auto changes_ids = [&](const Json& roles) {
    return SpecialIds::of(*tokenizer, roles) != SpecialIds::of(*tokenizer, Json::object());
  };
  if (const Json kept = question.value("kept_roles", Json::object()); changes_ids(kept)) imported.roles = kept;
  if (const std::string eos = question.value("eos_token", ""); !eos.empty()) {
    if (tokenizer->vocabulary().find(eos) == kNoToken) {
      throw Error(Cause::usage, "tokenizer.eos_token: {} has no token {}", path.string(), eos);
    }
    imported.roles["eos_token"] = eos;
  }
  const SpecialIds ids = SpecialIds::of(*tokenizer, imported.roles);
  return {{"traits",
           {{"can_mask", ids.mask != kNoToken && ids.cls != kNoToken && ids.sep != kNoToken},
            {"has_bos", ids.bos != kNoToken},
            {"has_eos", ids.eos != kNoToken},
            {"is_json", Tokenizer::is_json(imported.bytes)},
            {"is_word_piece", tokenizer->is_word_piece()},
            {"needs_roles", changes_ids(imported.roles)},
            {"size", tokenizer->vocabulary().size()},
            {"vocabulary", tokenizer->vocabulary().digest()}}},
          {"roles", imported.roles},
          {"file", imported.file.string()},
          {"converted", imported.file.empty() ? imported.bytes : ""}};
}

}  // namespace corpusmill
