#include "plan/language.h"
#include "plan/planner.h"
#include "plan/shard_layout.h"
#include "task/checkpoint_folder.h"
#include "task/checksum.h"

namespace corpusmill {
namespace {

constexpr std::string_view kValidationText = "text_shards/validation.jsonl.gz";

/// Builds shard -> train-tokenizer -> tokenize -> train-bert, with helper stages where the settings need them.
class BertPlanner {
 public:
  BertPlanner(const Settings& settings, const Facts& facts) : settings_(settings), facts_(facts) {}

  Graph plan() {
    add_sharding();
    const bool stops_at_shards = settings_.text("until") == "shard";
    if (validation_.size() > 1 && (stops_at_shards || !trains_tokenizer())) {
      join_validation_in(add_stage("join-validation", "shard", "helper").add_task(Json::object()));
    }
    if (trains_tokenizer()) add_tokenizer_training();
    add_tokenizing();
    add_training();
    graph_.intermediate_folders = {".corpusmill/"};
    if (const std::string until = settings_.text("until");
        until.empty() || until == "tokenize" || until.ends_with("bert")) {
      graph_.intermediate_folders.emplace_back("text_shards/");
    }
    return std::move(graph_);
  }

 private:
  bool trains_tokenizer() const { return facts_.tokenizer.bytes.empty(); }
  bool trains_sentence_piece() const {
    return trains_tokenizer() && settings_.text("tokenizer.type").starts_with("sentencepiece");
  }
  std::string tokenizer_file() const {
    return !trains_tokenizer() ? facts_.tokenizer.file : trains_sentence_piece() ? "tokenizer.model" : "tokenizer.json";
  }
  /// A `tokenizer.json` of ours lower-cases by itself. For any other, the text is lower-cased first.
  bool lowercases_text() const {
    return settings_.flag("text.lowercase") && (!trains_tokenizer() || trains_sentence_piece());
  }

  Stage& add_stage(std::string name, std::string worker, std::string_view resources) {
    return graph_.stages.emplace_back(Stage{std::move(name), std::move(worker), Resources::of(resources, settings_)});
  }

  static Input add_output(Task& task, std::string path) {
    return {task.outputs.emplace_back(std::move(path)), task.id};
  }

  std::vector<ShardGroup> lay_out_shards() {
    const auto bytes = static_cast<double>(facts_.input.bytes());
    const double shard_mb = settings_.real("shard.size_mb");
    const auto cap = static_cast<double>(settings_.number("shard.max_documents"));
    const double kept_bytes =
        cap > 0 && facts_.documents_per_byte > 0 ? std::min(bytes, cap / facts_.documents_per_byte) : bytes;
    graph_.shards = shard_count(kept_bytes, shard_mb);
    uint64_t max_groups = shard_count(bytes, shard_mb) / settings_.number("shard.shards_per_task");
    // Under a cap each task reads every task's count, which grows as the square.
    if (cap > 0) max_groups = std::min<uint64_t>(max_groups, 256);
    return group_files(facts_.input.files, graph_.shards, max_groups);
  }

  Task& add_reading_task(Stage& stage, const ShardGroup& group) const {
    Task& task = stage.add_task(settings_.pick({"seed", "input.text_field", "input.text_unit", "shard.sample_power"}));
    task.options = settings_.pick({"input.max_bad_percent", "input.max_document_mb"});
    for (const size_t file : group.files) task.sources.push_back(facts_.input.files[file]);
    return task;
  }

  void add_sharding() {
    const std::vector<ShardGroup> groups = lay_out_shards();
    std::vector<Input> counts;
    if (settings_.number("shard.max_documents") > 0) {
      Stage& counting = add_stage("count", "shard", "shard");
      for (const ShardGroup& group : groups) {
        counts.push_back(add_output(add_reading_task(counting, group),
                                    fmt::format(".corpusmill/parts/count-{:05}.json", counts.size())));
      }
    }
    std::vector<double> weights;
    for (const ShardGroup& group : groups) weights.push_back(static_cast<double>(group.shards));
    const std::vector<uint64_t> documents = apportion(settings_.number("validation.documents"), weights);
    const std::vector<uint64_t> bytes = apportion(settings_.number("validation.max_mb") << 20, weights);
    const auto largest = static_cast<size_t>(std::ranges::max_element(documents) - documents.begin());

    Stage& stage = add_stage("shard", "shard", "shard");
    for (size_t index = 0; index < groups.size(); ++index) {
      Task& task = add_reading_task(stage, groups[index]);
      task.settings.update(settings_.pick({"shard.max_documents", "validation.max_percent"}));
      task.settings.update({{"validation.documents", documents[index]},
                            {"validation.bytes", bytes[index]},
                            {"validation.at_least", index == largest ? 1 : 0}});
      task.inputs = counts;
      for (uint64_t i = 0; i < groups[index].shards; ++i) {
        text_shards_.push_back(
            add_output(task, fmt::format("text_shards/train_{:05}.jsonl.gz", groups[index].first_shard + i)));
      }
      validation_.push_back(add_output(
          task, groups.size() == 1 ? std::string(kValidationText)
                                   : fmt::format(".corpusmill/parts/validation-part-{:05}.jsonl.gz", index)));
    }
  }

  /// Gives `task` the validation set to read, and to join first if it is still in parts.
  void join_validation_in(Task& task) {
    task.inputs.insert(task.inputs.end(), validation_.begin(), validation_.end());
    if (validation_.size() > 1) validation_ = {add_output(task, std::string(kValidationText))};
  }

  void add_tokenizer_training() {
    uint64_t size = settings_.number("tokenizer.vocabulary_size");
    if (size == 0) size = graph_.shards == 1 ? 16384 : 32768;
    if (constexpr uint64_t kFixedTokens = 105 + 256; size <= kFixedTokens) {
      throw Error(Cause::usage, "tokenizer.vocabulary_size must be over {}, the special tokens and the bytes",
                  kFixedTokens);
    }
    Task& task = add_stage("train-tokenizer", "train-tokenizer", "train-tokenizer")
                     .add_task(settings_.pick(
                         {"text.cut_runs", "tokenizer.type", "tokenizer.min_frequency", "tokenizer.memory_mb"}));
    const std::string segmentation = settings_.text("tokenizer.segmentation");
    task.settings.update(
        {{"tokenizer.vocabulary_size", size},
         {"tokenizer.segment",
          segmentation == "on" || (segmentation == "auto" && needs_segmentation(settings_.text("language")))},
         {"tokenizer.lowercase", settings_.flag("text.lowercase")},
         {"text.lowercase", lowercases_text()}});
    const uint64_t sample = std::min(graph_.shards, settings_.number("tokenizer.sample_shards"));
    for (uint64_t i = 0; i < sample; ++i) {
      task.inputs.push_back(text_shards_[(2 * i + 1) * graph_.shards / (2 * sample)]);
    }
    join_validation_in(task);
    trained_tokenizer_ = add_output(task, tokenizer_file());
    add_output(task, "tokenizer_stats.txt");
  }

  void depend_on_tokenizer(Task& task) const {
    task.options["tokenizer.file"] = tokenizer_file();
    if (trains_tokenizer()) {
      task.inputs.push_back(trained_tokenizer_);
    } else {
      task.settings["tokenizer.checksum"] = given_checksum_;
    }
  }

  void add_tokenizing() {
    Json shared = settings_.pick({"text.cut_runs", "tokenizer.special_tokens_as_text"});
    shared["text.lowercase"] = lowercases_text();
    const uint64_t batch = settings_.number("tokenize.shards_per_task");
    Stage& stage = add_stage("tokenize", "tokenize", "tokenize");
    for (uint64_t first = 0; first < graph_.shards; first += batch) {
      Task& task = stage.add_task(shared);
      task.options = settings_.pick({"tokenizer.plain"});
      for (uint64_t shard = first; shard < std::min(first + batch, graph_.shards); ++shard) {
        task.inputs.push_back(text_shards_[shard]);
        token_shards_.push_back(add_output(task, fmt::format("tokenized_shards/train_{:05}.pt.gz", shard)));
      }
      if (first + batch >= graph_.shards) {
        task.inputs.push_back(validation_.front());
        token_shards_.push_back(add_output(task, "tokenized_shards/validation.pt.gz"));
      }
      depend_on_tokenizer(task);
    }
  }

  void add_training() {
    Stage& stage = add_stage("train-bert", "train-bert", "train-bert");
    Task& task = stage.add_task(settings_.pick({"seed", "model.", "train."}));
    task.settings.erase("model.name");
    for (const char* key : {"train.micro_batch", "train.log_every", "train.checkpoint_every", "train.keep_checkpoints",
                            "train.validation_sequences", "train.device"}) {
      task.options[key] = task.settings.at(key);
      task.settings.erase(key);
    }
    if (stage.resources.gpus > 0 && task.options["train.device"] == "auto") task.options["train.device"] = "gpu";
    if (!facts_.tokenizer.roles.empty()) task.settings["tokenizer.roles"] = facts_.tokenizer.roles;
    task.inputs = token_shards_;
    depend_on_tokenizer(task);
    stage.checkpoints = "model/checkpoints";
    task.outputs = {"model/metrics.jsonl", fmt::format("{}/{}/{}", stage.checkpoints,
                                                       CheckpointFolder::name_for(settings_.number("train.max_steps")),
                                                       CheckpointFolder::kWeights)};
    stage.obstacle = training_obstacle(stage.resources);
    if (task.options["train.device"] != "gpu") stage.warning = cpu_warning(stage.resources);
  }

  std::string training_obstacle(const Resources& resources) const {
    if (!facts_.tokenizer.can_mask) {
      return "the tokenizer lacks a mask, start or separator token ([MASK], [CLS], [SEP]), so it cannot train a BERT. "
             "Use another, or --until tokenize";
    }
    if (settings_.number("model.hidden_size") % settings_.number("model.num_attention_heads") != 0) {
      return "model.num_attention_heads must divide model.hidden_size";
    }
    if (resources.nodes > 1 || resources.gpus > 1) {
      return "training runs in one process: use --nodes 1 and at most --gpus 1";
    }
    return "";
  }

  std::string cpu_warning(const Resources& resources) const {
    const auto real = [this](std::string_view key) { return settings_.real(key); };
    const double width = real("model.hidden_size");
    // Six operations per weight and position; the head, of up to 32768 rows, sees about a fifth of the positions.
    const double weights =
        real("model.num_hidden_layers") * width * (4 * width + 3 * real("model.intermediate_size")) + 32768 * width / 5;
    const double operations =
        6 * weights * real("train.max_steps") * real("train.global_batch") * real("train.sequence_length");
    constexpr double kOperationsPerCpuHour = 30e9 * 3600;
    const double hours = operations / kOperationsPerCpuHour / static_cast<double>(resources.cpus);
    if (hours < 12) return "";
    return fmt::format(
        "training this model on {} CPUs would take roughly {:.0f} {}. Ask for a GPU with --gpus 1, try a smaller "
        "run with --model tiny --max-steps 200, or stop with --until tokenize",
        resources.cpus, hours < 48 ? hours : hours / 24, hours < 48 ? "hours" : "days");
  }

  const Settings& settings_;
  const Facts& facts_;
  const std::string given_checksum_ = checksum_of(facts_.tokenizer.bytes);
  Graph graph_;
  std::vector<Input> text_shards_;
  std::vector<Input> validation_;
  std::vector<Input> token_shards_;
  Input trained_tokenizer_;
};

}  // namespace

Graph plan_bert(const Settings& settings, const Facts& facts) { return BertPlanner(settings, facts).plan(); }

}  // namespace corpusmill
