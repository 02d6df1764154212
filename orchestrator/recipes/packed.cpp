#include "base/even_split.h"
#include "contract/merge.h"
#include "inputs/own_names.h"
#include "plan/tokens.h"
#include "recipes/recipes.h"

namespace corpusmill {
namespace {

std::string chunk_prefix(const Plan& plan) {
  std::string prefix = plan.prefix("train_parquet");
  for (const std::string_view other : kRunProducts) {
    if (other.starts_with(prefix)) {
      throw Error(Cause::usage, "TinyLlama reads all that matches {}*, and so could read {}. Choose another --prefix",
                  prefix, other);
    }
  }
  return prefix;
}

DocumentLayout stream_layout(const Plan& plan) {
  const uint64_t streams = plan.settings().number("packed.streams");
  if (streams == 0) return even_layout(plan);
  if (shuffles(plan)) return {even_layout(plan).portions, streams};
  // Whole files, evenly by their number, as TinyLlama's script deals them.
  const std::vector<Portion> files = file_portions(plan.survey());
  const EvenSplit split{files.size(), std::min<uint64_t>(streams, files.size())};
  std::vector<Portion> portions;
  for (uint64_t stream = 0; stream < split.parts; ++stream) {
    portions.push_back(joined(std::span(files).subspan(split.start(stream), split.size(stream))));
  }
  return {portions};
}

}  // namespace

void plan_packed(Plan& plan) {
  const bool appends_end_token = plan.settings().as<WritePackedChunks>().appends_end_token;
  const TaskTokenizer tokenizer = framing_tokenizer(plan, appends_end_token, "add --no-eos");
  const std::string prefix = chunk_prefix(plan);
  auto streams = tokenizing_tasks<WritePackedChunks>(plan, prepare_documents(plan, stream_layout(plan)), tokenizer);
  for (size_t index = 0; index < streams.size(); ++index) {
    streams[index].prefix = prefix;
    streams[index].is_only_stream = streams.size() == 1;
    streams[index].manifest = part_file("stream", index, "json");
  }
  plan.add_stage(streams).reserved_prefix = prefix;
  TallyChunks tally;
  for (const WritePackedChunks& stream : streams) tally.manifests.push_back(stream.manifest);
  if (streams.size() > 1) plan.add_single_task(tally);
}

}  // namespace corpusmill
