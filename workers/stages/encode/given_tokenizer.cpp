#include "base/file.h"
#include "stages/encode/stages.h"
#include "tokenizer/import.h"
#include "tokenizer/sources/framing_tokens.h"
#include "tokenizer/tuned/tuning.h"

namespace corpusmill {

Json describe_given_tokenizer(const Json& question) {
  const fs::path path = question.at("tokenizer").get<std::string>();
  ImportedTokenizer imported = import_tokenizer(
      path,
      {question.value("tiktoken_pattern", ""), question.value("tiktoken_special_tokens", std::vector<std::string>())});
  const std::unique_ptr<Tokenizer> parsed = imported.names ? nullptr : imported.parse();
  const TokenNames& names = parsed ? static_cast<const TokenNames&>(*parsed) : *imported.names;
  const Vocabulary& vocabulary = parsed ? parsed->vocabulary() : imported.names->vocabulary;
  const auto changes_ids = [&](const Json& roles) {
    return SpecialIds::of(names, roles) != SpecialIds::of(names, Json::object());
  };
  if (const Json kept = question.value("kept_roles", Json::object()); changes_ids(kept)) imported.roles = kept;
  FramingFinder framing(imported, names, vocabulary);
  if (const std::string eos = question.value("eos_token", ""); !eos.empty()) {
    if (names.find(eos) == kNoToken) {
      throw Error(Cause::usage, "tokenizer.eos_token: {} has no token {}{}", path.string(), eos,
                  imported.is_tiktoken ? ". List its special tokens in tokenizer.tiktoken_special_tokens" : "");
    }
    imported.roles["eos_token"] = eos;
    framing.prefer({{"eos_token", eos}}, "tokenizer.eos_token");
  }
  framing.prefer(question.value("kept_framing", Json::object()), "the run that kept this tokenizer");
  if (imported.file.empty() && question.contains("converted")) {
    File converted = File::append(question.at("converted").get<std::string>());
    converted.write(imported.bytes);
    converted.close();
  }
  const SpecialIds ids = SpecialIds::of(names, imported.roles);
  const FramingToken end = framing.end_token();
  return {{"traits",
           {{"can_mask", ids.mask != kNoToken && ids.cls != kNoToken && ids.sep != kNoToken},
            {"has_bos", ids.bos != kNoToken},
            {"has_eos", end.id != kNoToken},
            {"is_json", Tokenizer::is_json(imported.bytes)},
            {"is_word_piece", parsed && parsed->is_word_piece()},
            {"is_tiktoken", imported.is_tiktoken},
            {"why_slow", parsed ? parsed->why_slow(SpecialTokens::as_text) : why_slow(imported.names->pre_tokenizer)},
            {"needs_roles", changes_ids(imported.roles)},
            {"size", vocabulary.size()},
            {"vocabulary", vocabulary.digest()},
            {"framing",
             {{"is_known", true},
              {"start", framing.start_token()},
              {"end", end},
              {"template_start", framing.template_start()},
              {"template_end", framing.template_end()}}}}},
          {"roles", imported.roles},
          {"file", imported.file.string()}};
}

}  // namespace corpusmill
