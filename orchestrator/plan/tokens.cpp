#include "plan/tokens.h"

namespace corpusmill {

void require_tokenizer(const GraphBuilder& builder, bool needs_eos, std::string_view way_out) {
  if (!builder.has_given_tokenizer()) {
    throw Error(Cause::usage, "the {} recipe needs --tokenizer: a file, a model folder or a hub name",
                builder.settings().text("output.format"));
  }
  if (needs_eos && !builder.survey().tokenizer.has_eos) {
    throw Error(Cause::usage,
                "the tokenizer has no end-of-document token. Name one with --set tokenizer.eos_token=TOKEN{}{}",
                way_out.empty() ? "" : ", or ", way_out);
  }
}

Stage& add_tokenizing(GraphBuilder& builder, const std::vector<Share>& shares, uint64_t shuffled_tasks,
                      std::string_view writes) {
  if (builder.shuffles()) {
    std::vector<Input> parts;
    for (Task& task : builder.shuffle_input(shares, shuffled_tasks, "text").tasks) {
      parts.push_back(GraphBuilder::add_part(task, "text", "jsonl.zst"));
    }
    Stage& stage = builder.add_stage("tokenize", "tokenize");
    for (const Input& part : parts) GraphBuilder::add_task(stage, writes).inputs = {part};
  } else {
    builder.read_input(shares, "tokenize", "tokenize", writes);
  }
  Stage& stage = builder.graph().stages.back();
  for (Task& task : stage.tasks) {
    builder.encode_in(task);
    task.settings["tokenizer.roles"] = builder.survey().tokenizer.roles;
  }
  builder.graph().shards = stage.tasks.size();
  return stage;
}

Stage& add_tokenizing(GraphBuilder& builder, std::string_view writes) {
  const std::vector<Share> shares = builder.even_shares();
  return add_tokenizing(builder, shares, shares.size(), writes);
}

}  // namespace corpusmill
