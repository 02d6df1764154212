#include <set>

#include "contract/merge.h"
#include "contract/train_tokenizer.h"
#include "plan/curation.h"
#include "plan/segmentation.h"
#include "plan/tokens.h"
#include "recipes/recipes.h"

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

constexpr uint32_t kVocabularyFiles = 10;

Documents first_files(Plan& plan) {
  const std::vector<Portion> files = file_portions(plan.survey());
  const Portion sample = joined(std::span(files).first(std::min<size_t>(kVocabularyFiles, files.size())));
  return filter(plan, read_input(plan, {sample}));
}

/// `portions` are those of the curating tasks.
Documents first_files_curated(const Documents& documents, const std::vector<Portion>& portions) {
  TaskDocuments sample = documents.curated.front();
  for (size_t task = 1; task < portions.size() && portions[task].front().file < kVocabularyFiles; ++task) {
    sample.curated.push_back(documents.curated[task].curated.front());
  }
  sample.first_files = kVocabularyFiles;
  sample.dropped = {};
  return {{sample}};
}

TaskTokenizer train_llama_vocabulary(Plan& plan, Documents sample) {
  TrainLlamaVocabulary task = tasks_for<TrainLlamaVocabulary>(plan, std::move(sample)).front();
  plan.choose(task.documents.encoding.preparation);
  plan.choose(task.learning);
  uint64_t& size = task.learning.size;
  if (size == 0) size = 4096;
  if (size <= 259 || size > 65536) {
    throw Error(Cause::usage, "--vocab-size must be from 260 to 65536 for llama2c, not {}", size);
  }
  const std::string obstacle = choose_segmentation(plan, /*follows_language=*/false, task.learning);
  task.tokenizer = {fmt::format("tok{}.model", size)};
  Stage& stage = plan.add_single_task(task);
  stage.obstacle = obstacle;
  const bool is_capped = plan.settings().as<DocumentLimit>().documents > 0;
  const bool is_sampled = plan.settings().as<SampleByQuality>().is_on() && task.documents.curated.empty();
  if (is_capped || is_sampled) {
    stage.warning = fmt::format(
        "the vocabulary is learned from all documents of the first {} files, as in llama2.c. {}{}{} only what is "
        "tokenized",
        kVocabularyFiles, is_capped ? "--max-documents" : "", is_capped && is_sampled ? " and " : "",
        !is_sampled ? " limits"
        : is_capped ? "--sample-power limit"
                    : "--sample-power limits");
  }
  return trained_tokenizer(plan, task.tokenizer);
}

TaskTokenizer given_llama_tokenizer(Plan& plan) {
  if (plan.settings().as<VocabularyLearning>().size > 0) {
    throw Error(Cause::usage, "give --vocab-size, to train a vocabulary, or --tokenizer, but not both");
  }
  const GivenTokenizer& given = plan.survey().tokenizer;
  if (given.is_json || !given.has_bos) {
    throw Error(Cause::usage, "llama2.c needs a SentencePiece model with a BOS token: give --tokenizer a .model file");
  }
  if (given.size > 65536) {
    throw Error(Cause::usage, "llama2.c stores ids in 16 bits, but the tokenizer has {} tokens. Use a smaller one",
                given.size);
  }
  return framing_tokenizer(plan, /*needs_end_token=*/false);
}

std::vector<RunFile> vocabulary_files(const TaskTokenizer& tokenizer) {
  if (!tokenizer.trained) return {{"tokenizer.bin"}};
  return {{"tokenizer.bin"}, {fs::path(tokenizer.file).replace_extension(".bin")}};
}

/// The loader of this variant takes every `*.bin` of a folder, so the vocabulary must lie elsewhere.
void write_file_for_each_input(Plan& plan, Documents documents, const TaskTokenizer& tokenizer,
                               const std::string& folder) {
  auto tasks = tokenizing_tasks<WriteFlatTokens>(plan, std::move(documents), tokenizer);
  std::set<std::string> stems;
  for (size_t index = 0; index < tasks.size(); ++index) {
    const Source& file = plan.survey().input.files[index];
    const std::string stem = stem_of(file.name);
    if (!stems.insert(stem).second) {
      throw Error(Cause::usage, "llama2c.per_file: two input files would give {}.bin. Rename {}", stem, file.path);
    }
    tasks[index].tokens = {fmt::format("{}/{}.bin", folder, stem)};
  }
  tasks.front().vocabularies = vocabulary_files(tokenizer);
  plan.add_stage(tasks);
}

void write_one_file(Plan& plan, Documents documents, const TaskTokenizer& tokenizer, const RunFile& whole) {
  auto tasks = tokenizing_tasks<WriteFlatTokens>(plan, std::move(documents), tokenizer);
  for (size_t index = 0; index < tasks.size(); ++index) {
    tasks[index].tokens = tasks.size() == 1 ? whole : part_file("tokens", index, "bin");
  }
  tasks.front().vocabularies = vocabulary_files(tokenizer);
  plan.add_stage(tasks);
  MergeFlatTokens merge{{}, whole};
  for (const WriteFlatTokens& task : tasks) merge.parts.push_back(task.tokens);
  if (tasks.size() > 1) plan.add_single_task(merge);
}

}  // namespace

void plan_llama2c(Plan& plan) {
  const std::vector<Source>& files = plan.survey().input.files;
  const std::string prefix = plan.prefix(files.size() == 1 ? stem_of(files.front().name) : "corpus");
  const bool is_per_file = plan.settings().flag("llama2c.per_file");
  if (is_per_file && shuffles(plan)) {
    throw Error(
        Cause::usage,
        "llama2c.per_file keeps each input file's documents together, so it cannot go with --shuffle or --dedup. "
        "--dedup --keep-order does not shuffle");
  }
  const DocumentLayout layout = is_per_file ? DocumentLayout{file_portions(plan.survey())} : even_layout(plan);
  // A vocabulary is learned from cleaned text.
  std::optional<Documents> documents;
  if (curates(plan)) documents = prepare_documents(plan, layout);
  const TaskTokenizer tokenizer =
      has_given_tokenizer(plan)
          ? given_llama_tokenizer(plan)
          : train_llama_vocabulary(plan,
                                   documents ? first_files_curated(*documents, layout.portions) : first_files(plan));
  if (!documents) documents = prepare_documents(plan, layout);
  if (is_per_file) return write_file_for_each_input(plan, std::move(*documents), tokenizer, prefix);
  if (std::ranges::count(vocabulary_files(tokenizer), prefix + ".bin", &RunFile::path) > 0) {
    throw Error(Cause::usage, "{}.bin is the vocabulary's name. Choose another --prefix", prefix);
  }
  write_one_file(plan, std::move(*documents), tokenizer, {prefix + ".bin"});
}

}  // namespace corpusmill
