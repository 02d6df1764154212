#include "commands/launch.h"
#include "plan/schema.h"

namespace corpusmill {

std::vector<Flag> launch_flags() {
  std::vector<Flag> flags = {
      {"input", "PATH", "A file or folder of text; may be repeated", "input.paths"},
      {"dry-run", "", "Print the jobs instead, and write nothing"},
      {"format", "text|json|dot", "How to print them"},
      {"wait", "", "Stay until the Slurm jobs have ended"},
      {"from", "STAGE", "Run this stage and the later ones again, though they are done"},
      {"force", "", "Allow trained checkpoints to be replaced"},
      {"config", "FILE", "A JSON file of settings"},
      {"set", "KEY=VALUE", "Any setting; `corpusmill settings` lists them"},
      {"time", "T", "The training job's time limit", "resources.train-bert.time resources.command.time"},
      {"nodes", "N", "The training job's nodes", "resources.train-bert.nodes resources.command.nodes"},
      {"gpus", "N", "The training job's GPUs on each node", "resources.train-bert.gpus resources.command.gpus"},
  };
  const auto add = [&flags](const char* name, const char* value, const char* setting) {
    flags.push_back({name, value, find_setting(setting)->help, setting});
  };
  add("recipe", "NAME", "recipe");
  add("backend", "auto|slurm|local", "backend");
  add("until", "STAGE", "until");
  add("command", "LINE", "command");
  add("pattern", "WILDCARD", "input.pattern");
  add("text-field", "NAME", "input.text_field");
  add("shard-size-mb", "M", "shard.size_mb");
  add("sample-power", "P", "shard.sample_power");
  add("max-documents", "N", "shard.max_documents");
  add("validation-documents", "N", "validation.documents");
  add("lowercase", "", "text.lowercase");
  add("tokenizer", "PATH", "tokenizer.path");
  for (const char* language : {"japanese", "chinese", "thai", "burmese", "korean"}) {
    flags.push_back({fmt::format("do-{}-pretokenization", language), "",
                     "HPLT's name for --set tokenizer.segmentation=on", "tokenizer.segmentation=on"});
  }
  add("model", "NAME|FILE", "model.name");
  add("max-steps", "N", "train.max_steps");
  add("seed", "N", "seed");
  add("threads", "N", "threads");
  add("retries", "N", "retries");
  add("site", "NAME|FILE", "site.name");
  add("account", "A", "site.account");
  add("partition", "P", "site.partition");
  add("qos", "Q", "site.qos");
  add("mail-user", "ADDRESS", "site.mail_user");
  return flags;
}

}  // namespace corpusmill
