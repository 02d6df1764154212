#include <set>

#include "recipes/recipes.h"
#include "plan/tokens.h"

namespace corpusmill {
namespace {

/// "data00" for "stories/data00.json.gz".
std::string stem_of(const fs::path& path) {
  fs::path name = path.filename();
  while (name.has_extension() && std::isalpha(static_cast<unsigned char>(name.extension().native().c_str()[1])) != 0) {
    name = name.stem();
  }
  return name;
}

void add_llama_vocabulary_training(GraphBuilder& builder, uint64_t size) {
  if (size <= 259 || size > 65536) {
    throw Error(Cause::usage, "--vocab-size must be from 260 to 65536 for llama2c, not {}", size);
  }
  constexpr size_t kFiles = 10;
  const std::vector<Share> files = builder.file_shares();
  Share sample;
  for (size_t file = 0; file < std::min(kFiles, files.size()); ++file) {
    std::ranges::copy(files[file], std::back_inserter(sample));
  }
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
  const GivenTokenizer& given = builder.survey().tokenizer;
  if (given.is_json || !given.has_bos) {
    throw Error(Cause::usage, "llama2.c needs a SentencePiece model with a BOS token: give --tokenizer a .model file");
  }
  if (given.size > 65536) {
    throw Error(Cause::usage, "llama2.c stores ids in 16 bits, but the tokenizer has {} tokens. Use a smaller one",
                given.size);
  }
  return {"tokenizer.bin"};
}

/// The loader of this variant takes every `*.bin` of a folder, so the vocabulary must lie elsewhere.
Stage& add_flat_file_for_each_input(GraphBuilder& builder, const std::string& folder) {
  if (builder.shuffles()) {
    throw Error(
        Cause::usage,
        "llama2c.per_file keeps each input file's documents together, so it cannot go with --shuffle or --dedup");
  }
  Stage& stage = add_tokenizing(builder, builder.file_shares(), 0, "llama2c");
  std::set<std::string> stems;
  for (Task& task : stage.tasks) {
    const std::string stem = stem_of(task.sources.front().name);
    if (!stems.insert(stem).second) {
      throw Error(Cause::usage, "llama2c.per_file: two input files would give {}.bin. Rename {}", stem,
                  task.sources.front().path);
    }
    task.outputs = {fmt::format("{}/{}.bin", folder, stem)};
  }
  return stage;
}

}  // namespace

void plan_llama2c(GraphBuilder& builder) {
  const std::vector<Source>& files = builder.survey().input.files;
  const std::string prefix = builder.prefix(files.size() == 1 ? stem_of(files.front().name) : "corpus");
  const std::vector<std::string> vocabularies = settle_llama_tokenizer(builder);
  if (std::ranges::count(vocabularies, prefix + ".bin") > 0) {
    throw Error(Cause::usage, "{}.bin is the vocabulary's name. Choose another --prefix", prefix);
  }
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
