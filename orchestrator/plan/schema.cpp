#include "plan/schema.h"

#include <algorithm>

namespace corpusmill {
namespace {

using Kind = SettingSpec::Kind;
using Specs = std::vector<SettingSpec>;

SettingSpec choice(std::string key, std::vector<std::string> choices, std::string help) {
  return {.key = std::move(key), .fallback = choices.front(), .help = std::move(help), .choices = choices};
}

SettingSpec of_kind(Kind kind, std::string key, Json fallback, std::string help) {
  return {.key = std::move(key), .fallback = std::move(fallback), .help = std::move(help), .kind = kind};
}

Specs run_specs() {
  return {
      {"recipe", "bert", "What to make"},
      {"language", "", "Names the jobs; several (`a,b,c`) or `all` run one pipeline per subfolder of the input"},
      choice("backend", {"auto", "slurm", "local"}, "Where to run; `auto` is Slurm if `sbatch` is found"),
      {"until", "", "The last stage to run"},
      {"command", "", "A shell command of your own, run as a last stage"},
      {"seed", 42, "Seeds sampling, the validation set and training"},
      {"threads", 0, "CPUs for a local run, or for each Slurm task; 0 is all that are free, or `resources.*.cpus`", 0,
       4096},
      {"retries", 0, "How often a Slurm run resubmits its own failed tasks", 0, 100},
  };
}

Specs data_specs() {
  return {
      of_kind(Kind::path, "input.paths", Json::array(), "Files and folders to read, in order"),
      {"input.pattern", "", "Read only files that match, such as `10_*` or `**/*.rst`; `{a,b}` gives alternatives"},
      {"input.text_field", "text", "The JSON field that holds the text"},
      choice("input.text_unit", {"file", "line", "block"},
             "What makes a document in plain text; blocks end at a blank line"),
      {"input.max_bad_percent", 0.1, "A file fails if more than this, and more than 10, of its records are bad", 0,
       100},
      {"input.max_document_mb", 256, "A longer record fails its task", 1, 400},
      {"shard.size_mb", 512.0, "A shard covers from half of this to all of it, in MiB of input on disk", 1e-6, 1e6},
      {"shard.sample_power", 0.0, "Keep a document with probability (quality + 0.2) to this power", 0, 1000},
      {"shard.max_documents", 0, "Keep this many documents, drawn evenly from all input; 0 keeps all"},
      {"shard.shards_per_task", 32, "The fewest shards' worth of input that a shard task reads", 1},
      {"validation.documents", 10000, "The most documents to hold out", 1},
      {"validation.max_percent", 5.0, "The largest share of the documents to hold out", 0, 50},
      {"validation.max_mb", 128, "The most text to hold out", 1},
      {"text.cut_runs", false, "Cut runs of one character to 8 before tokenizing"},
      {"text.lowercase", false, "Lower-case the text; a `tokenizer.json` that we train does so itself"},
      of_kind(Kind::path_or_hub_name, "tokenizer.path", "",
              "Use this file, model folder or hub name instead of training a tokenizer"),
      choice("tokenizer.type", {"wordpiece", "bpe", "sentencepiece-bpe", "sentencepiece-unigram"},
             "What to train: `wordpiece`, `bpe`, `sentencepiece-bpe` or `sentencepiece-unigram`"),
      choice("tokenizer.segmentation", {"auto", "on", "off"},
             "Learn tokens within the words of scripts without spaces; `auto` goes by the language"),
      {"tokenizer.vocabulary_size", 0, "Tokens to learn; 0 is 32768, or 16384 for a single shard", 0, 1 << 24},
      {"tokenizer.min_frequency", 10, "Do not learn a token that occurs less often", 1},
      {"tokenizer.sample_shards", 32, "Train on this many shards, spread over the corpus", 1},
      {"tokenizer.memory_mb", 4096, "Beyond this, training forgets the rarest words and says so", 1, 131072},
      {"tokenizer.special_tokens_as_text", true, "Encode `[MASK]` in a document as text, not as that token"},
      {"tokenizer.plain", false, "Use the plain encoder: the same ids, far more slowly"},
      {"tokenize.shards_per_task", 64, "The most shards that a tokenize task takes", 1},
  };
}

Specs training_specs() {
  return {
      {"model.name", "base", "`tiny`, `xs`, `small`, `base`, `large` or a file; it sets `model.*` and `train.*`"},
      {"model.num_hidden_layers", 12, "Layers", 1, 1024},
      {"model.hidden_size", 768, "Width", 1, 65536},
      {"model.num_attention_heads", 12, "Heads; they must divide the width", 1, 1024},
      {"model.intermediate_size", 2560, "Width of the feed-forward block", 1, 262144},
      {"model.hidden_dropout_prob", 0.0, "Dropout", 0, 0.99},
      {"model.attention_probs_dropout_prob", 0.0, "Dropout in attention", 0, 0.99},
      {"model.layer_norm_eps", 1e-5, "Layer normalization's epsilon", 1e-20, 1},
      {"model.position_bucket_size", 32, "Relative position buckets on each side", 4, 128},
      {"model.max_position_embeddings", 512, "The distance at which the last bucket is reached", 128, 65536},
      {"train.max_steps", 31250, "Updates; every schedule scales with it", 1, 1e9},
      {"train.global_batch", 32768, "Sequences per update at the first length; it halves as the length doubles", 1,
       1e7},
      {"train.micro_batch", 0, "Sequences per pass at the first length; 0 is 256 on a GPU and 16 on CPUs", 0, 1e7},
      {"train.sequence_length", 128, "The first length; it doubles at 70% and again at 90% of the steps", 8, 4096},
      {"train.grow_sequences", true, "Whether the length doubles"},
      choice("train.optimizer", {"lamb", "adamw"}, "The optimizer"),
      {"train.learning_rate", 0.01, "The peak rate", 0, 1e30},
      {"train.warmup_fraction", 0.016, "The share of the steps for warming up, and for cooling down", 0, 0.5},
      {"train.weight_decay", 0.1, "For the layers' matrices", 0, 10},
      {"train.max_gradient_norm", 2.0, "Gradients are scaled down to this norm", 1e-6},
      {"train.window_tokens", 134217728, "Tokens held in memory and shuffled together", 1024, 1e12},
      {"train.log_every", 1, "Steps between lines of `metrics.jsonl`", 1},
      {"train.checkpoint_every", 0, "Steps between checkpoints, each with validation; 0 is a tenth of the run"},
      {"train.keep_checkpoints", 10, "Older checkpoints are deleted", 1},
      {"train.validation_sequences", 0, "Validate on at most this many sequences; 0 is all"},
      choice("train.device", {"auto", "cpu", "gpu"}, "`auto` is a GPU if one was asked for or, locally, is found"),
  };
}

Specs site_specs() {
  return {
      {"site.name", "", "`generic`, `lumi`, `olivia` or a file; by default your `site.json`, if you have one"},
      {"site.account", "", "Slurm account; by default `$SBATCH_ACCOUNT`"},
      {"site.partition", "", "Slurm partition; by default `$SBATCH_PARTITION`"},
      {"site.qos", "", "Slurm QOS; by default `$SBATCH_QOS`"},
      {"site.mail_user", "", "Who gets mail when a job fails or the last one ends"},
      {"site.sbatch_options", Json::array(), "More options for every `sbatch`"},
      {"site.modules", Json::array(), "Modules that jobs load"},
      {"site.setup", Json::array(), "Shell lines that jobs run before loading modules"},
      {"site.wrapper", Json::array(), "Words to put before each worker, such as a container's command"},
      of_kind(Kind::path, "site.templates", "", "A folder whose job scripts replace ours"),
      {"site.max_array_size", 1000, "The most elements in a job array", 1},
      {"site.max_queued_jobs", 0, "The most jobs you may have queued, array elements included; 0 is no limit"},
      of_kind(Kind::time, "site.max_time", "3-00:00:00", "We never raise a time limit past this"),
      {"site.max_memory_mb", 64000, "We never raise a memory limit past this", 1},
      {"site.command_timeout", 60, "Seconds to wait for a Slurm command", 1, 3600},
  };
}

Specs resource_specs(std::string_view stage, int cpus, int memory_mb, std::string_view time) {
  const auto key = [stage](std::string_view name) { return fmt::format("resources.{}.{}", stage, name); };
  Specs specs = {
      {key("cpus"), cpus, "CPUs for each task", 1, 4096},
      {key("memory_mb"), memory_mb, "Memory for each node", 1},
      of_kind(Kind::time, key("time"), time, "Time for each task"),
      {key("partition"), "", "Instead of `site.partition`"},
      {key("sbatch_options"), Json::array(), "More options for this stage's `sbatch`"},
  };
  if (stage == "train-bert" || stage == "command") {
    specs.push_back({key("nodes"), 1, "Nodes", 1, 100000});
    specs.push_back({key("gpus"), 0, "GPUs on each node", 0, 64});
  }
  return specs;
}

}  // namespace

const std::vector<SettingSpec>& schema() {
  static const Specs kSchema = [] {
    Specs all;
    for (const Specs& part :
         {run_specs(), data_specs(), training_specs(), site_specs(), resource_specs("shard", 4, 4000, "04:00:00"),
          resource_specs("train-tokenizer", 4, 8000, "02:00:00"), resource_specs("tokenize", 4, 4000, "04:00:00"),
          resource_specs("train-bert", 4, 16000, "14:00:00"), resource_specs("command", 4, 16000, "14:00:00"),
          resource_specs("helper", 1, 1000, "00:30:00")}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return kSchema;
}

const SettingSpec* find_setting(std::string_view key) {
  const auto fold = [](char letter) { return letter == '-' ? '_' : letter; };
  const auto found = std::ranges::find_if(
      schema(), [&](const SettingSpec& spec) { return std::ranges::equal(spec.key, key, {}, fold, fold); });
  return found == schema().end() ? nullptr : &*found;
}

}  // namespace corpusmill
