#include "base/even_split.h"
#include "contract/merge.h"
#include "plan/documents.h"
#include "plan/tokenizers.h"
#include "recipes/recipes.h"

namespace corpusmill {
namespace {

void check_jsonl_settings(const Plan& plan) {
  const Settings& settings = plan.settings();
  if (settings.as<MinTokens>().is_on() != has_given_tokenizer(plan)) {
    throw Error(Cause::usage, "in the jsonl recipe, --min-tokens and --tokenizer go together: give both or neither");
  }
  if (settings.as<Subset>().percent < 100 && settings.as<DocumentLimit>().documents > 0) {
    throw Error(Cause::usage, "give --subset, for the first documents, or --max-documents, for a sample, but not both");
  }
}

void write_json_shards(Plan& plan, const Documents& stored) {
  auto first = plan.chosen<MergeJsonLines>();
  for (const TaskDocuments& part : stored.tasks) first.text_parts.push_back(part.text_parts.front());
  const EvenSplit split{first.all_shards, std::min<uint64_t>(first.all_shards, stored.tasks.size())};
  const std::string prefix = plan.prefix("oscar");
  std::vector tasks(split.parts, first);
  for (uint64_t part = 0; part < split.parts; ++part) {
    tasks[part].first_shard = split.start(part);
    for (uint64_t shard = split.start(part); shard < split.start(part + 1); ++shard) {
      tasks[part].shards.push_back({fmt::format("{}-{}.jsonl", prefix, shard)});
    }
  }
  plan.add_stage(tasks);
  plan.graph().shards = first.all_shards;
  plan.graph().shard_noun = "shard";
}

}  // namespace

void plan_jsonl(Plan& plan) {
  check_jsonl_settings(plan);
  write_json_shards(plan, store(plan, prepare_documents(plan, even_layout(plan, /*has_ids=*/true))));
}

}  // namespace corpusmill
