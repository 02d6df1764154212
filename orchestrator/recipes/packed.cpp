#include "inputs/own_names.h"
#include "recipes/recipes.h"
#include "plan/tokens.h"
#include "base/even_split.h"

namespace corpusmill {
namespace {

/// Whole files, evenly by their number, as TinyLlama's script deals them.
std::vector<Share> deal_files(const GraphBuilder& builder, uint64_t streams) {
  const std::vector<Share> files = builder.file_shares();
  const EvenSplit split{files.size(), std::min<uint64_t>(streams, files.size())};
  std::vector<Share> shares(split.parts);
  for (uint64_t stream = 0; stream < split.parts; ++stream) {
    for (uint64_t file = split.start(stream); file < split.start(stream + 1); ++file) {
      std::ranges::copy(files[file], std::back_inserter(shares[stream]));
    }
  }
  return shares;
}

}  // namespace

void plan_packed(GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  require_tokenizer(builder, settings.flag("packed.eos"), "add --no-eos");
  const std::string prefix = builder.prefix("train_parquet");
  for (const std::string_view other : kRunProducts) {
    if (other.starts_with(prefix)) {
      throw Error(Cause::usage, "TinyLlama reads all that matches {}*, and so could read {}. Choose another --prefix",
                  prefix, other);
    }
  }
  const uint64_t streams = settings.number("packed.streams");
  Stage& stage =
      streams == 0 ? add_tokenizing(builder, "packed")
                   : add_tokenizing(builder, builder.shuffles() ? builder.even_shares() : deal_files(builder, streams),
                                    streams, "packed");
  stage.reserved_prefix = prefix;
  std::vector<Input> manifests;
  for (Task& task : stage.tasks) {
    task.settings.update(settings.pick({"packed.chunk_size", "packed.eos", "packed.write_remainder"}));
    task.settings.update({{"output.prefix", prefix}, {"is_only_stream", stage.tasks.size() == 1}});
    manifests.push_back(GraphBuilder::add_part(task, "stream", "json"));
  }
  // No one stream can tell that all of them were too short for a chunk.
  if (manifests.size() > 1) {
    GraphBuilder::add_task(builder.add_stage("tally", "merge", "helper"), "tally").inputs = manifests;
  }
}

}  // namespace corpusmill
