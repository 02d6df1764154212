#include "plan/training.h"

#include "contract/checkpoint_folder.h"
#include "contract/trainer_build.h"

namespace corpusmill {
namespace {

std::string training_obstacle(const Settings& settings, const GivenTokenizer& tokenizer) {
  if (!tokenizer.can_mask) {
    return "the tokenizer lacks a mask, start or separator token ([MASK], [CLS], [SEP]), so it cannot train a BERT. "
           "Use another, or --until tokenize";
  }
  if (settings.number("model.hidden_size") % settings.number("model.num_attention_heads") != 0) {
    return "model.num_attention_heads must divide model.hidden_size";
  }
  return "";
}

double cpu_hours(const Settings& settings) {
  const auto real = [&settings](std::string_view key) { return settings.real(key); };
  const double width = real("model.hidden_size");
  // Six operations per weight and position; the head, of up to 32768 rows, sees about a fifth of the positions.
  const double weights =
      real("model.num_hidden_layers") * width * (4 * width + 3 * real("model.intermediate_size")) + 32768 * width / 5;
  const double operations =
      6 * weights * real("train.max_steps") * real("train.global_batch") * real("train.sequence_length");
  constexpr double kOperationsPerCpuHour = 30e9 * 3600;
  return operations / kOperationsPerCpuHour;
}

std::vector<std::string> training_outputs(const Settings& settings, bool has_json_tokenizer) {
  std::vector<std::string> outputs = {
      "model/metrics.jsonl", "model/tensorboard/events.out.tfevents.0.corpusmill",
      fmt::format("{}/{}/{}", kCheckpointsFolder, CheckpointFolder::name_for(settings.number("train.max_steps")),
                  CheckpointFolder::kWeights)};
  for (const char* name :
       {"README.md", "config.json", "configuration_ltgbert.py", "modeling_ltgbert.py", "model.safetensors",
        "tokenizer_config.json", has_json_tokenizer ? "tokenizer.json" : "tokenizer.model"}) {
    outputs.push_back(fmt::format("model/hf/{}", name));
  }
  if (!has_json_tokenizer) outputs.emplace_back("model/hf/tokenization_ltgbert.py");
  return outputs;
}

}  // namespace

uint64_t ranks_per_node(std::string_view stage, const Resources& resources, const Settings& settings) {
  if (resources.gpus > 0) return resources.gpus;
  return stage == kTrainingStage ? settings.number("train.ranks_per_node") : 1;
}

bool trains_json_tokenizer(const GraphBuilder& builder) {
  return !builder.has_given_tokenizer() && !builder.settings().text("tokenizer.type").starts_with("sentencepiece");
}

bool lowercases_text(const GraphBuilder& builder) {
  return builder.settings().flag("text.lowercase") && !trains_json_tokenizer(builder);
}

Task& add_training(GraphBuilder& builder, std::vector<Input> token_shards) {
  const Settings& settings = builder.settings();
  const GivenTokenizer& tokenizer = builder.survey().tokenizer;
  Stage& stage = builder.add_stage(std::string(kTrainingStage), std::string(kTrainingStage));
  Task& task = stage.add_task(settings.pick({"seed", "model.", "train."}));
  task.settings.erase("model.name");
  task.inputs = std::move(token_shards);
  builder.depend_on_tokenizer(task);
  for (const char* key :
       {"train.micro_batch", "train.log_every", "train.checkpoint_every", "train.keep_checkpoints",
        "train.validation_sequences", "train.device", "train.kernels", "train.ranks_per_node", "train.bucket_mb",
        "train.mpi", "train.srun_options", "train.warning_signal", "train.warning_seconds"}) {
    task.options[key] = task.settings.at(key);
    task.settings.erase(key);
  }
  task.options["task_version"] = kTrainingTaskVersion;
  if (stage.resources.gpus > 0 && task.options["train.device"] == "auto") task.options["train.device"] = "gpu";
  if (!tokenizer.roles.empty()) task.settings["tokenizer.roles"] = tokenizer.roles;

  // For the export.
  task.options.update(settings.pick({"language", "text.cut_runs"}));
  task.options["text.lowercase"] = lowercases_text(builder);
  stage.checkpoints = kCheckpointsFolder;
  task.outputs =
      training_outputs(settings, builder.has_given_tokenizer() ? tokenizer.is_json : trains_json_tokenizer(builder));
  stage.obstacle = training_obstacle(settings, tokenizer);
  if (task.options["train.device"] != "gpu") stage.cpu_hours = cpu_hours(settings);
  // Each rank holds the initial weights, its data and the GPU's libraries.
  if (const Resources& asked = stage.resources; asked.gpus > 1 && asked.memory_mb < 6000 * asked.gpus) {
    stage.warning = fmt::format("{} ranks on a node will share {} MB. Raise resources.train-bert.memory_mb", asked.gpus,
                                asked.memory_mb);
  }
  return task;
}

bool plan_training_on_given_shards(GraphBuilder& builder) {
  const std::vector<Source>& files = builder.survey().input.files;
  const auto is_shard = [](const Source& file) { return file.name.ends_with(".pt.gz"); };
  if (std::ranges::none_of(files, is_shard)) return false;
  const auto is_named = [](std::string_view prefix) {
    return [prefix](const Source& file) { return fs::path(file.name).filename().native().starts_with(prefix); };
  };
  for (const Source& file : files) {
    if (is_shard(file) && (is_named("train_")(file) || is_named("validation")(file))) continue;
    throw Error(Cause::usage,
                "{} is among token shards, but is not a train_*.pt.gz or validation.pt.gz. Give --input the folder of "
                "the shards alone, or choose files with --pattern",
                file.path);
  }
  const auto validation = static_cast<size_t>(std::ranges::count_if(files, is_named("validation")));
  if (validation != 1 || files.size() == 1) {
    throw Error(Cause::usage, "training needs some train_*.pt.gz and one validation.pt.gz, but the input has {} and {}",
                files.size() - validation, validation);
  }
  if (!builder.has_given_tokenizer()) {
    throw Error(Cause::usage, "the input is token shards, so --tokenizer must name the tokenizer that made them");
  }
  builder.graph().shards = files.size() - 1;
  add_training(builder, {}).sources = files;
  return true;
}

}  // namespace corpusmill
