#include "settings/schema.h"

#include <algorithm>

namespace corpusmill {
namespace {

using Kind = SettingSpec::Kind;
using Specs = std::vector<SettingSpec>;

SettingSpec of_kind(Kind kind, std::string key, Json fallback, std::string help) {
  return {.key = std::move(key), .fallback = std::move(fallback), .help = std::move(help), .kind = kind};
}

Specs run_specs() {
  return {
      {"recipe", "bert", "`bert`, `jsonl`, `megatron`, `packed`, `llama2c`, `retro` or a file of settings"},
      choice("output.format", {"bert", "jsonl", "megatron", "packed", "llama2c", "retro"},
             "What is written; the recipe sets it"),
      {"output.prefix", "", "What the outputs' names start with; each recipe has a default"},
      {"language", "", "Names the jobs; several (`a,b,c`) or `all` run one pipeline per subfolder of the input"},
      choice("backend", {"auto", "slurm", "local"}, "Where to run; `auto` is Slurm if `sbatch` is found"),
      {"until", "", "The last stage to run"},
      {"command", "", "A shell command of your own, run as a last stage"},
      {"seed", 42, "Seeds sampling, shuffling, the validation set and training"},
      {"threads", 0, "CPUs for a local run, or for each Slurm task; 0 is all that are free, or `resources.*.cpus`", 0,
       4096},
      {"retries", 0, "How often a Slurm run resubmits its own failed tasks", 0, 100},
  };
}

Specs data_specs() {
  return {
      of_kind(Kind::path, "input.paths", Json::array(), "Files, folders, wildcards and URLs to read, in order"),
      {"input.sha256", Json::array(), "The SHA-256 of each URL, in order"},
      {"input.file_fraction", 1.0, "Read only this fraction of the files, from the first", 1e-12, 1},
      {"input.pattern", "", "Read only files that match, such as `10_*` or `**/*.rst`; `{a,b}` gives alternatives"},
      {"input.text_field", "", "The field or column with the text, such as `meta.body`; by default it is inferred"},
      {"input.skip_github", false, "Skip records whose `redpajama_set_name` is `RedPajamaGithub`"},
      {"input.meta_field", "meta", "The field or column that holds `redpajama_set_name`"},
      {"input.batch_size", 1024, "Rows read from a table at a time; it does not change the output", 1, 1e7},
      choice("input.text_unit", {"file", "line", "block"},
             "What makes a document in plain text; blocks end at a blank line"),
      {"input.max_bad_percent", 0.1, "A file fails if more than this, and more than 10, of its records are bad", 0,
       100},
      {"input.max_document_mb", 256, "A longer record fails its task", 1, 400},
      {"shard.size_mb", 512.0, "MiB of input on disk: for `bert` the most for a shard, otherwise about a task's share",
       1e-6, 1e6},
      {"shard.sample_power", 0.0, "Keep a document with probability (quality + 0.2) to this power", 0, 1000},
      {"shard.max_documents", 0, "Keep this many documents, drawn evenly from all input; 0 keeps all"},
      {"shard.shards_per_task", 32, "The fewest shards' worth of input that a shard task reads", 1},
      {"validation.documents", 10000, "The most documents to hold out", 1},
      {"validation.max_percent", 5.0, "The largest share of the documents to hold out", 0, 50},
      {"validation.max_mb", 128, "The most text to hold out", 1},
      {"shuffle.enabled", false, "Shuffle all documents"},
      {"shuffle.dedup", false, "Shuffle, and drop exact copies of a text"},
      {"shuffle.memory_mb", 2048, "The memory in which a task shuffles", 1, 1e7},
      {"text.trim", false, "Trim whitespace from both ends of a document"},
      {"text.keep_empty", true, "Keep documents without text"},
      {"text.cut_runs", false, "Cut runs of one character to 8 before tokenizing"},
      {"text.lowercase", false, "Lower-case the text; a `tokenizer.json` that we train does so itself"},
      of_kind(Kind::path_or_hub_name, "tokenizer.path", "",
              "Use this file, model folder or hub name instead of training a tokenizer"),
      {"tokenizer.eos_token", "", "The token that ends a document, if the tokenizer does not say"},
      choice("tokenizer.type", {"wordpiece", "bpe", "sentencepiece-bpe", "sentencepiece-unigram"},
             "What to train: `wordpiece`, `bpe`, `sentencepiece-bpe` or `sentencepiece-unigram`"),
      choice("tokenizer.segmentation", {"auto", "on", "off"},
             "Learn tokens within the words of scripts without spaces; `auto` goes by the language"),
      {"tokenizer.vocabulary_size", 0, "Tokens to learn; 0 is 32768, 16384 for a single shard, or 4096 for `llama2c`",
       0, 1 << 24},
      {"tokenizer.min_frequency", 10, "Do not learn a token that occurs less often", 1},
      {"tokenizer.sample_shards", 32, "Train on this many shards, spread over the corpus", 1},
      {"tokenizer.memory_mb", 4096, "Beyond this, training forgets the rarest words and says so", 1, 131072},
      {"tokenizer.special_tokens_as_text", true, "Encode `[MASK]` in a document as text, not as that token"},
      {"tokenizer.plain", false, "Use the plain encoder: the same ids, far more slowly"},
      {"tokenize.shards_per_task", 64, "The most shards that a tokenize task takes", 1},
  };
}

Specs format_specs() {
  return {
      {"jsonl.shards", 5, "Files to write", 1, 1e6},
      {"jsonl.subset_percent", 100.0, "Keep this percentage of each input's documents, from the first", 1e-12, 100},
      {"jsonl.min_tokens", 0, "Drop documents with fewer tokens"},
      {"megatron.append_eod", false, "End each document with the end-of-document token"},
      {"packed.chunk_size", 2098176, "Tokens in each file", 1, 1e12},
      {"packed.streams", 0, "Token streams, each with a last chunk of its own; 0 goes by the input's size", 0, 4096},
      {"packed.eos", true, "End each document with EOS"},
      {"packed.write_remainder", false, "Fill up and write each stream's last chunk"},
      {"llama2c.per_file", false, "Write a `.bin` for each input file, into the folder `output.prefix`"},
      {"retro.data_path", Json::array(), "Ratios and prefixes of indexed datasets, in turn"},
      of_kind(Kind::path, "retro.data_folder", "", "Where relative prefixes start; by default where they were given"),
      of_kind(Kind::path_or_hub_name, "retro.bert_tokenizer", "",
              "The WordPiece tokenizer that a chunk's BERT length is counted with"),
      choice("retro.bert_lowercase", {"auto", "on", "off"},
             "Whether that BERT lower-cases; `auto` goes by its tokenizer"),
      {"retro.split", "98,2,0", "The shares of the documents for training, validation and testing"},
      {"retro.sampled_chunks", 0, "Chunks for training the index, from all datasets by their ratios"},
      {"retro.chunk_length", 64, "Tokens in a chunk", 1, 65536},
      {"retro.block_documents", 100000, "Documents in a block", 1, 4294967295},
      {"retro.sequence_length", 2048, "The trainer's sequence length, for `args.json`", 1},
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
      of_kind(Kind::path, "site.trainer", "", "The folder of a trainer that is built against the site's PyTorch"),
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
      {key("setup"), Json::array(), "Shell lines to run after the site's lines and modules"},
      {key("modules"), Json::array(), "Modules to load after those lines"},
      {key("wrapper"), Json::array(), "Instead of `site.wrapper`"},
  };
  if (stage == "train-bert" || stage == "command") {
    specs.push_back({key("nodes"), 1, "Nodes", 1, 100000});
    specs.push_back({key("gpus"), 0, "GPUs on each node", 0, 64});
  }
  return specs;
}

}  // namespace

SettingSpec choice(std::string key, std::vector<std::string> choices, std::string help) {
  return {.key = std::move(key), .fallback = choices.front(), .help = std::move(help), .choices = choices};
}

const std::vector<SettingSpec>& schema() {
  static const Specs kSchema = [] {
    Specs all;
    for (const Specs& part :
         {run_specs(), data_specs(), format_specs(), training_specs(), site_specs(),
          resource_specs("shard", 4, 4000, "04:00:00"), resource_specs("shuffle", 4, 4000, "04:00:00"),
          resource_specs("train-tokenizer", 4, 8000, "02:00:00"), resource_specs("tokenize", 4, 4000, "04:00:00"),
          resource_specs("merge", 1, 2000, "12:00:00"), resource_specs("retro-chunks", 4, 4000, "04:00:00"),
          resource_specs("retro-merge", 1, 2000, "04:00:00"), resource_specs("train-bert", 4, 16000, "14:00:00"),
          resource_specs("command", 4, 16000, "14:00:00"), resource_specs("helper", 1, 1000, "00:30:00")}) {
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
