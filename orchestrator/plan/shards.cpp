#include "plan/shards.h"

#include "contract/tokenize.h"
#include "contract/train_tokenizer.h"
#include "plan/segmentation.h"
#include "plan/shard_layout.h"
#include "plan/tokenizers.h"

namespace corpusmill {
namespace {

constexpr std::string_view kTextFolder = "text_shards/";

RunFile validation_text() { return {fmt::format("{}validation.jsonl.gz", kTextFolder)}; }

}  // namespace

ShardLayout ShardLayout::of(Plan& plan) {
  const Settings& settings = plan.settings();
  const Survey& survey = plan.survey();
  const auto bytes = static_cast<double>(survey.input.bytes());
  const double shard_mb = settings.real("shard.size_mb");
  const auto cap = static_cast<double>(settings.as<DocumentLimit>().documents);
  const double kept_bytes =
      cap > 0 && survey.documents_per_byte > 0 ? std::min(bytes, cap / survey.documents_per_byte) : bytes;
  const uint64_t shards = plan.graph().shards = shard_count(kept_bytes, shard_mb);
  plan.graph().shard_noun = "shard";
  const uint64_t tasks = std::clamp<uint64_t>(shard_count(bytes, shard_mb) / settings.number("shard.shards_per_task"),
                                              1, most_tasks(plan));

  std::vector<Piece> pieces = input_pieces(survey);
  std::vector<Source> sources;
  sources.reserve(pieces.size());
  for (Piece& piece : pieces) sources.push_back(std::move(piece.source));
  ShardLayout layout;
  for (const ShardGroup& group : group_files(sources, shards, tasks)) {
    Portion& portion = layout.documents.portions.emplace_back();
    for (const size_t piece : group.files) {
      portion.push_back({std::move(sources[piece]), pieces[piece].file, pieces[piece].path});
    }
    layout.shards.push_back(group.shards);
  }
  const uint64_t parts = layout.documents.shuffled_parts = std::bit_floor(std::min(tasks, shards));
  if (shuffles(plan)) layout.shards.assign(parts, shards / parts);
  return layout;
}

Shards write_text_shards(Plan& plan, Documents documents, const std::vector<uint64_t>& shards_each) {
  plan.use(kSeedSetting.key);
  std::vector<WriteTextShards> tasks = tasks_for<WriteTextShards>(plan, std::move(documents));
  const std::vector<double> weights(shards_each.begin(), shards_each.end());
  const std::vector<uint64_t> held = apportion(tasks.front().validation_documents, weights);
  const std::vector<uint64_t> bytes = apportion(plan.settings().number("validation.max_mb") << 20, weights);
  tasks[static_cast<size_t>(std::ranges::max_element(held) - held.begin())].validation_at_least = 1;
  for (size_t index = 0, shard = 0; index < tasks.size(); ++index) {
    WriteTextShards& task = tasks[index];
    task.validation_documents = held[index];
    task.validation_bytes = bytes[index];
    while (task.train_shards.size() < shards_each[index]) {
      task.train_shards.push_back({fmt::format("{}train_{:05}.jsonl.gz", kTextFolder, shard++)});
    }
    task.validation = tasks.size() == 1 ? validation_text() : part_file("validation-part", index, "jsonl.gz");
  }
  const bool is_last_stage = add_text_stage(plan, tasks).name == plan.settings().text("until");
  plan.graph().exhibits.sample_text = validation_text().path;

  Shards text;
  for (const WriteTextShards& task : tasks) {
    text.train.insert(text.train.end(), task.train_shards.begin(), task.train_shards.end());
    text.validation.push_back(task.validation);
  }
  if (tasks.size() == 1 || !(is_last_stage || has_given_tokenizer(plan))) return text;
  JoinValidation join{{text.validation, validation_text()}};
  plan.add_single_task(join);
  return {text.train, {join.joined}};
}

TaskTokenizer train_tokenizer(Plan& plan, Shards& text) {
  const Settings& settings = plan.settings();
  auto task = plan.chosen<TrainTokenizer>();
  plan.choose(task.learning);
  if (task.learning.size == 0) task.learning.size = text.train.size() == 1 ? 16384 : 32768;
  if (constexpr uint64_t kFixedTokens = 105 + 256; task.learning.size <= kFixedTokens) {
    throw Error(Cause::usage, "tokenizer.vocabulary_size must be over {}, the special tokens and the bytes",
                kFixedTokens);
  }
  const std::string obstacle = choose_segmentation(plan, /*follows_language=*/true, task.learning);
  task.lowercases = settings.as<TextPreparation>().lowercase;
  task.preparation = preparation_for_shards(plan);

  const uint64_t sample = std::min(text.train.size(), settings.number("tokenizer.sample_shards"));
  for (uint64_t i = 0; i < sample; ++i) {
    task.train_shards.push_back(text.train[(2 * i + 1) * text.train.size() / (2 * sample)]);
  }
  if (text.validation.size() > 1) {
    task.join = {text.validation, validation_text()};
  } else {
    task.validation = text.validation.front();
  }
  task.tokenizer = {task.is_sentence_piece() ? "tokenizer.model" : "tokenizer.json"};
  task.statistics = {"tokenizer_stats.txt"};
  plan.add_single_task(task).obstacle = obstacle;
  if (task.join.joined) text.validation = {task.join.joined};
  plan.graph().exhibits.tokenizer_statistics = task.statistics.path;
  return trained_tokenizer(plan, task.tokenizer);
}

Shards tokenize_shards(Plan& plan, const Shards& text, const TaskTokenizer& tokenizer) {
  WriteTokenShards first;
  first.encoding = encoding_with(plan, tokenizer);
  first.encoding.preparation = preparation_for_shards(plan);
  const uint64_t each = plan.settings().number("tokenize.shards_per_task");
  std::vector tasks((text.train.size() + each - 1) / each, first);
  for (size_t shard = 0; shard < text.train.size(); ++shard) {
    tasks[shard / each].train_text.push_back(text.train[shard]);
    tasks[shard / each].train_tokens.push_back({fmt::format("tokenized_shards/train_{:05}.pt.gz", shard)});
  }
  tasks.back().validation_text = text.validation.front();
  tasks.back().validation_tokens = {"tokenized_shards/validation.pt.gz"};
  plan.add_stage(tasks).consumed_folder = kTextFolder;

  Shards tokens{{}, {tasks.back().validation_tokens}};
  for (const WriteTokenShards& task : tasks) {
    tokens.train.insert(tokens.train.end(), task.train_tokens.begin(), task.train_tokens.end());
  }
  return tokens;
}

TextPreparation preparation_for_shards(Plan& plan) {
  auto preparation = plan.chosen<TextPreparation>();
  if (!has_given_tokenizer(plan) && !plan.settings().as<TrainTokenizer>().is_sentence_piece()) {
    preparation.lowercase = false;
  }
  return preparation;
}

}  // namespace corpusmill
