#pragma once

#include <array>
#include <map>

#include "base/file.h"
#include "contract/run_folder.h"

namespace corpusmill {

/// What a run folder may hold under a name that no setting changes.
constexpr std::array kRunProducts = {"text_shards",     "tokenized_shards",
                                     "model",           "logs",
                                     "downloads",       "db",
                                     "args.json",       "report.html",
                                     "tokenizer.json",  "bert_tokenizer.json",
                                     "tokenizer.model", "tokenizer_stats.txt"};

/// Every output name that a plan ever gave a task and that may still exist, with its stage. Nothing else in the
/// folder is ever replaced or deleted, but for what tasks name in their `Claims`.
using OwnOutputs = std::map<std::string, std::string>;

/// Stands for the stage of a tokenizer that was copied in.
constexpr std::string_view kGivenStage = "given";

/// Until then, a file under one of the stage's planned names is still someone else's.
inline bool has_started(const RunFolder& folder, const std::string& stage) {
  return stage == kGivenStage || file_status(folder.attempt({stage, 0}).parent_path()) ||
         file_status(folder.record({stage, 0}).parent_path());
}

inline OwnOutputs read_own_outputs(const RunFolder& folder) {
  const auto state = read_state(folder.state() / "outputs.json");
  return state ? state->at("outputs").get<OwnOutputs>() : OwnOutputs{};
}

inline void write_own_outputs(const RunFolder& folder, const OwnOutputs& outputs) {
  write_state(folder.state() / "outputs.json", {{"outputs", outputs}});
}

}  // namespace corpusmill
