#pragma once

#include "plan/plan.h"

namespace corpusmill {

bool trains_json_tokenizer(const GraphBuilder& builder);
/// A `tokenizer.json` of ours lower-cases by itself. For any other, the text is lower-cased first.
bool lowercases_text(const GraphBuilder& builder);

/// Adds the train-bert stage, and returns its one task.
Task& add_training(GraphBuilder& builder, std::vector<Input> token_shards);

/// If the input is token shards (`.pt.gz`), plans training on them as the only stage, and returns true.
bool plan_training_on_given_shards(GraphBuilder& builder);

/// How many processes a stage's job starts on each node.
uint64_t ranks_per_node(std::string_view stage, const Resources& resources, const Settings& settings);

constexpr std::string_view kTrainingStage = "train-bert";
constexpr std::string_view kCheckpointsFolder = "model/checkpoints";

}  // namespace corpusmill
