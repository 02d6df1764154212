#include "recipes/recipes.h"
#include "base/even_split.h"

namespace corpusmill {

void plan_jsonl(GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  if ((settings.number("jsonl.min_tokens") > 0) != builder.has_given_tokenizer()) {
    throw Error(Cause::usage, "in the jsonl recipe, --min-tokens and --tokenizer go together: give both or neither");
  }
  if (settings.real("jsonl.subset_percent") < 100 && settings.number("shard.max_documents") > 0) {
    throw Error(Cause::usage, "give --subset, for the first documents, or --max-documents, for a sample, but not both");
  }
  const std::vector<Share> shares = builder.even_shares();
  std::vector<Input> parts;
  Stage& reading = builder.shuffles() ? builder.shuffle_input(shares, shares.size(), "text")
                                      : builder.read_input(shares, "shard", "shard", "text");
  for (Task& task : reading.tasks) parts.push_back(GraphBuilder::add_part(task, "text", "jsonl.zst"));

  const uint64_t shards = builder.graph().shards = settings.number("jsonl.shards");
  const EvenSplit split{shards, std::min<uint64_t>(shards, parts.size())};
  const std::string prefix = builder.prefix("oscar");
  Stage& merging = builder.add_stage("merge", "merge");
  merging.writes_series = true;
  for (uint64_t part = 0; part < split.parts; ++part) {
    Task& task =
        GraphBuilder::add_task(merging, "jsonl", {{"jsonl.shards", shards}, {"first_shard", split.start(part)}});
    task.inputs = parts;
    for (uint64_t shard = split.start(part); shard < split.start(part + 1); ++shard) {
      task.outputs.push_back(fmt::format("{}-{}.jsonl", prefix, shard));
    }
  }
}

}  // namespace corpusmill
