#include "stages/encode/writers.h"
#include "tokenizer/import.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {
namespace {

/// What the planner must know of a user's tokenizer.
Json describe(const Json& question) {
  const fs::path path = question.at("tokenizer").get<std::string>();
  ImportedTokenizer imported = import_tokenizer(path);
  const auto tokenizer = imported.parse();
  if (const std::string eos = question.value("eos_token", ""); !eos.empty()) {
    if (tokenizer->vocabulary().find(eos) == kNoToken) {
      throw Error(Cause::usage, "tokenizer.eos_token: {} has no token {}", path.string(), eos);
    }
    imported.roles["eos_token"] = eos;
  }
  const SpecialIds ids = SpecialIds::of(*tokenizer, imported.roles);
  const bool is_json = Tokenizer::is_json(imported.bytes);
  return {{"traits",
           {{"can_mask", ids.mask != kNoToken && ids.cls != kNoToken && ids.sep != kNoToken},
            {"has_bos", ids.bos != kNoToken},
            {"has_eos", ids.eos != kNoToken},
            {"is_json", is_json},
            {"is_word_piece", tokenizer->is_word_piece()},
            {"size", tokenizer->vocabulary().size()}}},
          {"roles", imported.roles},
          {"file", imported.file.string()},
          {"converted", imported.file.empty() ? imported.bytes : ""}};
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv,
                     by_output({{"token-shards", write_token_shards},
                                {"megatron", write_indexed_dataset},
                                {"packed", write_packed_chunks},
                                {"llama2c", write_flat_tokens}}),
                     describe);
}
