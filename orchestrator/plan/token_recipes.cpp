#include <set>

#include "plan/own_outputs.h"
#include "plan/recipes.h"
#include "task/even_split.h"

// The recipes that write one stream of tokens in the order of the documents: megatron, packed and llama2c.

namespace corpusmill {
namespace {

void require_tokenizer(const GraphBuilder& builder, bool needs_eos, std::string_view way_out) {
  if (!builder.has_given_tokenizer()) {
    throw Error(Cause::usage, "the {} recipe needs --tokenizer: a file, a model folder or a hub name",
                builder.settings().text("output.format"));
  }
  if (needs_eos && !builder.facts().tokenizer.has_eos) {
    throw Error(Cause::usage,
                "the tokenizer has no end-of-document token. Name one with --set tokenizer.eos_token=TOKEN, or {}",
                way_out);
  }
}

/// A task for each share, or after a shuffle `shuffled_tasks` of them.
Stage& add_tokenizing(GraphBuilder& builder, const std::vector<Share>& shares, uint64_t shuffled_tasks,
                      std::string_view writes) {
  if (builder.shuffles()) {
    std::vector<Input> parts;
    for (Task& task : builder.shuffle_input(shares, shuffled_tasks, "text").tasks)
      parts.push_back(GraphBuilder::add_part(task, "text", "jsonl.zst"));
    Stage& stage = builder.add_stage("tokenize", "tokenize");
    for (const Input& part : parts) GraphBuilder::add_task(stage, writes).inputs = {part};
  } else {
    builder.read_input(shares, "tokenize", "tokenize", writes);
  }
  Stage& stage = builder.graph().stages.back();
  for (Task& task : stage.tasks) {
    builder.encode_in(task);
    task.settings["tokenizer.roles"] = builder.facts().tokenizer.roles;
  }
  builder.graph().shards = stage.tasks.size();
  return stage;
}

Stage& add_tokenizing(GraphBuilder& builder, std::string_view writes) {
  const std::vector<Share> shares = builder.even_shares();
  return add_tokenizing(builder, shares, shares.size(), writes);
}

/// Whole files, evenly by their number, as TinyLlama's script deals them.
std::vector<Share> deal_files(const GraphBuilder& builder, uint64_t streams) {
  const std::vector<Share> files = builder.file_shares();
  const EvenSplit split{files.size(), std::min<uint64_t>(streams, files.size())};
  std::vector<Share> shares(split.parts);
  for (uint64_t stream = 0; stream < split.parts; ++stream) {
    for (uint64_t file = split.start(stream); file < split.start(stream + 1); ++file)
      std::ranges::copy(files[file], std::back_inserter(shares[stream]));
  }
  return shares;
}

/// "data00" for "stories/data00.json.gz".
std::string stem_of(const fs::path& path) {
  fs::path name = path.filename();
  while (name.has_extension() && std::isalpha(static_cast<unsigned char>(name.extension().native().c_str()[1])) != 0)
    name = name.stem();
  return name;
}

void add_llama_vocabulary_training(GraphBuilder& builder, uint64_t size) {
  if (size <= 259 || size > 65536)
    throw Error(Cause::usage, "--vocab-size must be from 260 to 65536 for llama2c, not {}", size);
  constexpr size_t kFiles = 10;
  const std::vector<Share> files = builder.file_shares();
  Share sample;
  for (size_t file = 0; file < std::min(kFiles, files.size()); ++file)
    std::ranges::copy(files[file], std::back_inserter(sample));
  Task& task = builder.add_reading_task(builder.add_stage("train-tokenizer", "train-tokenizer"), "llama2c", sample);
  task.settings.update(builder.settings().pick({"tokenizer.memory_mb", "text.cut_runs", "text.lowercase"}));
  task.settings.update({{"tokenizer.vocabulary_size", size},
                        {"tokenizer.segment", builder.settings().text("tokenizer.segmentation") == "on"}});
  builder.set_trained_tokenizer(GraphBuilder::add_output(task, fmt::format("tok{}.model", size)));
}

/// Returns the names that the vocabulary is written under.
std::vector<std::string> settle_llama_tokenizer(GraphBuilder& builder) {
  uint64_t size = builder.settings().number("tokenizer.vocabulary_size");
  if (!builder.has_given_tokenizer()) {
    if (size == 0) size = 4096;
    add_llama_vocabulary_training(builder, size);
    return {"tokenizer.bin", fmt::format("tok{}.bin", size)};
  }
  if (size > 0) throw Error(Cause::usage, "give --vocab-size, to train a vocabulary, or --tokenizer, but not both");
  const GivenTokenizer& given = builder.facts().tokenizer;
  if (given.is_json || !given.has_bos)
    throw Error(Cause::usage, "llama2.c needs a SentencePiece model with a BOS token: give --tokenizer a .model file");
  if (given.size > 65536)
    throw Error(Cause::usage, "llama2.c stores ids in 16 bits, but the tokenizer has {} tokens. Use a smaller one",
                given.size);
  return {"tokenizer.bin"};
}

/// The loader of this variant takes every `*.bin` of a folder, so the vocabulary must lie elsewhere.
Stage& add_flat_file_for_each_input(GraphBuilder& builder, const std::string& folder) {
  if (builder.shuffles())
    throw Error(
        Cause::usage,
        "llama2c.per_file keeps each input file's documents together, so it cannot go with --shuffle or --dedup");
  Stage& stage = add_tokenizing(builder, builder.file_shares(), 0, "llama2c");
  std::set<std::string> stems;
  for (Task& task : stage.tasks) {
    const std::string stem = stem_of(task.sources.front().name);
    if (!stems.insert(stem).second)
      throw Error(Cause::usage, "llama2c.per_file: two input files would give {}.bin. Rename {}", stem,
                  task.sources.front().path);
    task.outputs = {fmt::format("{}/{}.bin", folder, stem)};
  }
  return stage;
}

}  // namespace

void plan_megatron(GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  require_tokenizer(builder, settings.flag("megatron.append_eod"), "leave out --append-eod");
  std::vector<Input> parts;
  for (Task& task : add_tokenizing(builder, "megatron").tasks) {
    task.settings.update(settings.pick({"megatron."}));
    for (const char* extension : {"bin", "idx"}) parts.push_back(GraphBuilder::add_part(task, "tokens", extension));
  }
  std::string field = settings.text("input.text_field");
  std::ranges::replace(field, '/', '_');
  const std::string name = fmt::format("{}_{}_document", builder.prefix("corpus"), field.empty() ? "text" : field);
  Task& task = GraphBuilder::add_task(builder.add_stage("merge", "merge"), "megatron");
  task.inputs = std::move(parts);
  task.outputs = {name + ".bin", name + ".idx"};
}

void plan_packed(GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  require_tokenizer(builder, settings.flag("packed.eos"), "add --no-eos");
  const std::string prefix = builder.prefix("train_parquet");
  for (const std::string_view other : kRunProducts) {
    if (other.starts_with(prefix))
      throw Error(Cause::usage, "TinyLlama reads all that matches {}*, and so could read {}. Choose another --prefix",
                  prefix, other);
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
  if (manifests.size() > 1)
    GraphBuilder::add_task(builder.add_stage("tally", "merge", "helper"), "tally").inputs = manifests;
}

void plan_llama2c(GraphBuilder& builder) {
  const std::vector<Source>& files = builder.facts().input.files;
  const std::string prefix = builder.prefix(files.size() == 1 ? stem_of(files.front().name) : "corpus");
  const std::vector<std::string> vocabularies = settle_llama_tokenizer(builder);
  if (std::ranges::count(vocabularies, prefix + ".bin") > 0)
    throw Error(Cause::usage, "{}.bin is the vocabulary's name. Choose another --prefix", prefix);
  const bool per_file = builder.settings().flag("llama2c.per_file");
  Stage& stage = per_file ? add_flat_file_for_each_input(builder, prefix) : add_tokenizing(builder, "llama2c");
  std::vector<Input> parts;
  if (!per_file && stage.tasks.size() == 1) stage.tasks.front().outputs = {prefix + ".bin"};
  for (Task& task : stage.tasks) {
    if (task.outputs.empty()) parts.push_back(GraphBuilder::add_part(task, "tokens", "bin"));
  }
  std::ranges::copy(vocabularies, std::back_inserter(stage.tasks.front().outputs));
  if (parts.empty()) return;
  Task& task = GraphBuilder::add_task(builder.add_stage("merge", "merge"), "llama2c");
  task.inputs = std::move(parts);
  task.outputs = {prefix + ".bin"};
}

}  // namespace corpusmill
