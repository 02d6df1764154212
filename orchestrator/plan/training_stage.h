#pragma once

#include "plan/graph_builder.h"
#include "plan/schema.h"

namespace corpusmill {

/// The settings `model.*` and `train.*`.
std::vector<SettingSpec> training_specs();

/// The train-bert stage with its one task, to which the caller adds the token shards and the tokenizer as inputs.
Stage training_stage(const Settings& settings, const GivenTokenizer& tokenizer);

/// If the input is token shards (`.pt.gz`), plans training on them as the only stage, and returns true.
bool plan_training_on_given_shards(GraphBuilder& builder);

/// How many processes a stage's job starts on each node.
uint64_t ranks_per_node(std::string_view stage, const Resources& resources, const Settings& settings);

constexpr std::string_view kTrainingStage = "train-bert";
constexpr std::string_view kCheckpointsFolder = "model/checkpoints";

}  // namespace corpusmill
