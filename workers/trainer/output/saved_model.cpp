#include "trainer/output/saved_model.h"

#include "base/tokenizer_files.h"
#include "trainer/output/checkpoints.h"

namespace corpusmill {

SavedModel::SavedModel(const fs::path& checkpoint)
    : folder(checkpoint), state(read_state(checkpoint / CheckpointFolder::kState).value_or(Json::object())) {
  if (const auto damaged = find_damage(CheckpointFolder::read(checkpoint).value_or(CheckpointFolder{checkpoint}))) {
    throw Error(Cause::bad_input, "{} is missing or damaged. Choose another checkpoint with --step", damaged->string());
  }
  // Checkpoints of earlier versions lack it.
  state.emplace("run", Json::object({{"text.lowercase", false}, {"text.cut_runs", true}}));
  for (const char* name : kTokenizerFiles) {
    if (state.at("checksums").contains(name)) tokenizer_file = checkpoint / name;
  }
  tokens.emplace(read_file(tokenizer_file), tokenizer_file);
  ids = SpecialIds::of(*tokens, state.at("settings").value("tokenizer.roles", Json::object()));
}

}  // namespace corpusmill
