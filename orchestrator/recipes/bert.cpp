#include "plan/language.h"
#include "recipes/recipes.h"
#include "plan/shard_layout.h"
#include "plan/training.h"

namespace corpusmill {
namespace {

constexpr std::string_view kValidationText = "text_shards/validation.jsonl.gz";

/// Builds shard -> train-tokenizer -> tokenize -> train-bert, with helper stages where the settings need them.
class BertPlanner {
 public:
  explicit BertPlanner(GraphBuilder& builder)
      : builder_(builder), settings_(builder.settings()), graph_(builder.graph()) {}

  void plan() {
    add_sharding();
    const std::string until = settings_.text("until");
    const bool stops_at_text = until == graph_.stages.back().name;
    if (validation_.size() > 1 && (stops_at_text || builder_.has_given_tokenizer())) {
      join_validation_in(
          GraphBuilder::add_task(builder_.add_stage("join-validation", "shard", "helper"), "validation"));
    }
    if (!builder_.has_given_tokenizer()) add_tokenizer_training();
    add_tokenizing();
    add_training(builder_, token_shards_);
    if (until.empty() || until == "tokenize" || until.ends_with("bert")) {
      graph_.intermediate_folders.emplace_back("text_shards/");
    }
  }

 private:
  /// Adds the stages up to the one that writes the text shards. Returns how many each of its tasks writes.
  std::vector<uint64_t> lay_out_shards() {
    const Survey& survey = builder_.survey();
    const auto bytes = static_cast<double>(survey.input.bytes());
    const double shard_mb = settings_.real("shard.size_mb");
    const auto cap = static_cast<double>(settings_.number("shard.max_documents"));
    const double kept_bytes =
        cap > 0 && survey.documents_per_byte > 0 ? std::min(bytes, cap / survey.documents_per_byte) : bytes;
    graph_.shards = shard_count(kept_bytes, shard_mb);
    const uint64_t tasks = std::clamp<uint64_t>(
        shard_count(bytes, shard_mb) / settings_.number("shard.shards_per_task"), 1, builder_.most_tasks());
    std::vector<Share> shares;
    std::vector<uint64_t> shards;
    for (ShardGroup& group : group_files(builder_.pieces(), graph_.shards, tasks)) {
      shares.push_back(std::move(group.files));
      shards.push_back(group.shards);
    }
    if (!builder_.shuffles()) {
      builder_.read_input(shares, "shard", "shard", "text-shards");
      return shards;
    }
    const uint64_t parts = std::bit_floor(std::min(tasks, graph_.shards));
    builder_.shuffle_input(shares, parts, "text-shards");
    shards.assign(parts, graph_.shards / parts);
    return shards;
  }

  void add_sharding() {
    const std::vector<uint64_t> shards = lay_out_shards();
    const std::vector<double> weights(shards.begin(), shards.end());
    const std::vector<uint64_t> documents = apportion(settings_.number("validation.documents"), weights);
    const std::vector<uint64_t> bytes = apportion(settings_.number("validation.max_mb") << 20, weights);
    const auto largest = static_cast<size_t>(std::ranges::max_element(documents) - documents.begin());
    for (Task& task : graph_.stages.back().tasks) {
      const size_t index = task.id.index;
      task.settings.update(settings_.pick({"validation.max_percent"}));
      task.settings.update({{"validation.documents", documents[index]},
                            {"validation.bytes", bytes[index]},
                            {"validation.at_least", index == largest ? 1 : 0}});
      for (uint64_t i = 0; i < shards[index]; ++i) {
        text_shards_.push_back(
            GraphBuilder::add_output(task, fmt::format("text_shards/train_{:05}.jsonl.gz", text_shards_.size())));
      }
      validation_.push_back(shards.size() == 1 ? GraphBuilder::add_output(task, std::string(kValidationText))
                                               : GraphBuilder::add_part(task, "validation-part", "jsonl.gz"));
    }
  }

  /// Gives `task` the validation set to read, and to join first if it is still in parts.
  void join_validation_in(Task& task) {
    task.inputs.insert(task.inputs.end(), validation_.begin(), validation_.end());
    if (validation_.size() > 1) validation_ = {GraphBuilder::add_output(task, std::string(kValidationText))};
  }

  void add_tokenizer_training() {
    uint64_t size = settings_.number("tokenizer.vocabulary_size");
    if (size == 0) size = graph_.shards == 1 ? 16384 : 32768;
    if (constexpr uint64_t kFixedTokens = 105 + 256; size <= kFixedTokens) {
      throw Error(Cause::usage, "tokenizer.vocabulary_size must be over {}, the special tokens and the bytes",
                  kFixedTokens);
    }
    Task& task = GraphBuilder::add_task(
        builder_.add_stage("train-tokenizer", "train-tokenizer"), "tokenizer",
        settings_.pick({"text.cut_runs", "tokenizer.type", "tokenizer.min_frequency", "tokenizer.memory_mb"}));
    const std::string segmentation = settings_.text("tokenizer.segmentation");
    task.settings.update(
        {{"tokenizer.vocabulary_size", size},
         {"tokenizer.segment",
          segmentation == "on" || (segmentation == "auto" && needs_segmentation(settings_.text("language")))},
         {"tokenizer.lowercase", settings_.flag("text.lowercase")},
         {"text.lowercase", lowercases_text(builder_)}});
    const uint64_t sample = std::min(graph_.shards, settings_.number("tokenizer.sample_shards"));
    for (uint64_t i = 0; i < sample; ++i) {
      task.inputs.push_back(text_shards_[(2 * i + 1) * graph_.shards / (2 * sample)]);
    }
    join_validation_in(task);
    builder_.set_trained_tokenizer(
        GraphBuilder::add_output(task, trains_json_tokenizer(builder_) ? "tokenizer.json" : "tokenizer.model"));
    task.outputs.emplace_back("tokenizer_stats.txt");
  }

  void add_tokenizing() {
    const uint64_t batch = settings_.number("tokenize.shards_per_task");
    Stage& stage = builder_.add_stage("tokenize", "tokenize");
    for (uint64_t first = 0; first < graph_.shards; first += batch) {
      Task& task = GraphBuilder::add_task(stage, "token-shards");
      for (uint64_t shard = first; shard < std::min(first + batch, graph_.shards); ++shard) {
        task.inputs.push_back(text_shards_[shard]);
        token_shards_.push_back(
            GraphBuilder::add_output(task, fmt::format("tokenized_shards/train_{:05}.pt.gz", shard)));
      }
      if (first + batch >= graph_.shards) {
        task.inputs.push_back(validation_.front());
        token_shards_.push_back(GraphBuilder::add_output(task, "tokenized_shards/validation.pt.gz"));
      }
      builder_.encode_in(task);
      task.settings["text.lowercase"] = lowercases_text(builder_);
    }
  }

  GraphBuilder& builder_;
  const Settings& settings_;
  Graph& graph_;
  std::vector<Input> text_shards_;
  std::vector<Input> validation_;
  std::vector<Input> token_shards_;
};

}  // namespace

void plan_bert(GraphBuilder& builder) {
  if (!plan_training_on_given_shards(builder)) BertPlanner(builder).plan();
}

}  // namespace corpusmill
