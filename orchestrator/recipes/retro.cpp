#include "inputs/data_path.h"
#include "recipes/recipes.h"
#include "settings/schema.h"
#include "plan/tokens.h"

namespace corpusmill {
namespace {

void check_settings(const GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  const Survey& survey = builder.survey();
  if (settings.list("retro.data_path").empty() == settings.list("input.paths").empty()) {
    throw Error(Cause::usage, "the retro recipe takes either --data-path, for indexed datasets, or --input, for text");
  }
  require_tokenizer(builder, /*needs_eos=*/true);
  if (!survey.bert_tokenizer.is_word_piece) {
    throw Error(Cause::usage,
                "the retro recipe needs --bert-tokenizer: a WordPiece tokenizer, such as a BERT's vocab.txt");
  }
  if (settings.number("retro.sequence_length") % settings.number("retro.chunk_length") != 0) {
    throw Error(Cause::usage, "retro.sequence_length, {}, must be a multiple of --chunk-length, {}",
                settings.number("retro.sequence_length"), settings.number("retro.chunk_length"));
  }
  if (settings.list("retro.data_path").empty()) return;
  const Json for_text = settings.pick(
      {"input.", "shuffle.", "shard.max_documents", "shard.sample_power", "text.lowercase", "output.prefix"});
  for (const auto& [key, value] : for_text.items()) {
    if (value != find_setting(key)->fallback) {
      throw Error(Cause::usage, "{} works on --input; the datasets of --data-path are taken as they are", key);
    }
  }
}

/// Refuses a sample that cannot be had even if every token were in a valid chunk of its own.
void check_sample(const Settings& settings, const Survey& survey, const std::vector<WeightedDataset>& datasets) {
  double ratios = 0;
  for (const WeightedDataset& dataset : datasets) ratios += dataset.weight;
  for (size_t i = 0; i < survey.dataset_documents.size(); ++i) {
    const auto wanted = static_cast<uint64_t>(settings.real("retro.sampled_chunks") * datasets[i].weight / ratios);
    // An id takes at least one byte.
    const uint64_t most =
        survey.input.files[2 * i].size / settings.number("retro.chunk_length") + survey.dataset_documents[i];
    if (wanted > most) {
      throw Error(Cause::usage,
                  "--sampled-chunks asks for {} chunks of {}, which has at most {}. Lower it, or that dataset's ratio",
                  wanted, datasets[i].prefix, most);
    }
  }
}

}  // namespace

void plan_retro(GraphBuilder& builder) {
  check_settings(builder);
  const Settings& settings = builder.settings();
  const Survey& survey = builder.survey();
  const double share = training_share(settings);
  std::vector<WeightedDataset> datasets = parse_data_path(settings);
  check_sample(settings, survey, datasets);
  uint64_t tasks = std::clamp<uint64_t>(survey.input.bytes() / piece_bytes(settings), 1, 1024);
  std::vector<Input> own_dataset;
  if (datasets.empty()) {
    plan_megatron(builder);
    const Task& merge = builder.graph().stages.back().tasks.front();
    for (const std::string& output : merge.outputs) own_dataset.push_back({output, merge.id});
    // The workers know where the run folder is, and make this path absolute.
    const std::string name = fs::path(merge.outputs.front()).stem();
    datasets = {{"1.0", "", name, name}};
  } else {
    uint64_t blocks = 0;
    for (const uint64_t documents : survey.dataset_documents) {
      blocks += (documents - 1) / settings.number("retro.block_documents") + 1;
    }
    tasks = std::clamp<uint64_t>(blocks, 1, tasks);
  }
  const auto add_task = [&](Stage& stage, std::string_view writes) -> Task& {
    Task& task = GraphBuilder::add_task(
        stage, writes, settings.pick({"retro.chunk_length", "retro.block_documents", "retro.bert_lowercase"}));
    task.inputs = own_dataset;
    if (own_dataset.empty()) task.sources = survey.input.files;
    for (const WeightedDataset& dataset : datasets) {
      task.settings["datasets"].push_back({{"name", dataset.name}, {"path", dataset.path}});
    }
    task.settings.update(
        {{"tokenizer.roles", survey.tokenizer.roles}, {"bert_tokenizer.checksum", survey.bert_tokenizer.checksum}});
    task.options["bert_tokenizer.file"] = survey.bert_tokenizer.file;
    builder.depend_on_tokenizer(task);
    return task;
  };

  Stage& chunking = builder.add_stage("retro-chunks", "retro");
  std::vector<Input> manifests;
  for (uint64_t index = 0; index < tasks; ++index) {
    Task& task = add_task(chunking, "blocks");
    task.settings["tasks"] = tasks;
    manifests.push_back(GraphBuilder::add_part(task, "blocks", "json"));
  }
  builder.graph().shards = tasks;

  Task& task = add_task(builder.add_stage("retro-merge", "retro"), "database");
  task.settings.update(settings.pick({"retro.split", "retro.sampled_chunks", "retro.sequence_length"}));
  task.settings.update({{"datasets", datasets}, {"training_share", share}});
  std::ranges::copy(manifests, std::back_inserter(task.inputs));
  task.outputs = {"db/merged/sampled.hdf5", "db/merged/train.hdf5", "db/merged/valid.hdf5",
                  "db/indexed_dataset_infos.json", "args.json"};
}

}  // namespace corpusmill
