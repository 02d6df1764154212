#pragma once

#include "inputs/survey.h"
#include "plan/graph.h"

namespace corpusmill {

/// Positions in `GraphBuilder::pieces()`: what one task reads.
using Share = std::vector<size_t>;

/// What all recipes plan alike: reading, counting and shuffling the input, and using a tokenizer.
/// A reference to a stage or task holds only until the next one is added.
class GraphBuilder {
 public:
  GraphBuilder(const Settings& settings, const Survey& survey);

  const Settings& settings() const { return settings_; }
  const Survey& survey() const { return facts_; }
  Graph& graph() { return graph_; }

  /// `resources` is the name in `resources.*`, if that is not the stage's own.
  Stage& add_stage(const std::string& name, std::string worker, std::string_view resources = "");
  /// `writes` tells a worker that has several stages which one to run.
  static Task& add_task(Stage& stage, std::string_view writes, Json settings = Json::object());
  static Input add_output(Task& task, std::string path);
  /// An intermediate that is numbered as its task is.
  static Input add_part(Task& task, std::string_view kind, std::string_view extension);

  /// The input files, with the large ones cut.
  const std::vector<Source>& pieces() const { return pieces_; }
  /// Runs of pieces, in order and of about one size. For `jsonl`, none spans two language subsets.
  std::vector<Share> even_shares() const;
  /// The pieces of each file.
  std::vector<Share> file_shares() const;
  /// Where every task reads something from every task before it, there must be fewer.
  uint64_t most_tasks() const;

  Task& add_reading_task(Stage& stage, std::string_view writes, const Share& share) const;
  /// A stage with one task for each share, after a `count` stage if the tasks must know of each other's documents.
  Stage& read_input(const std::vector<Share>& shares, const std::string& name, std::string worker,
                    std::string_view writes);
  bool shuffles() const { return settings_.flag("shuffle.enabled") || settings_.flag("shuffle.dedup"); }
  /// The stages `shard` and `shuffle`. Returns the second, whose `parts` tasks each write a share of the new order.
  Stage& shuffle_input(const std::vector<Share>& shares, uint64_t parts, std::string_view writes);

  bool has_given_tokenizer() const { return !facts_.tokenizer.bytes.empty(); }
  void set_trained_tokenizer(Input file) { trained_tokenizer_ = std::move(file); }
  void depend_on_tokenizer(Task& task) const;
  /// That, and the settings that say how text is encoded.
  void encode_in(Task& task) const;

  /// `output.prefix`, or the recipe's own.
  std::string prefix(const std::string& fallback) const;

 private:
  size_t subset_of(const Share& share) const;
  bool needs_counts(const std::vector<Share>& shares) const;

  const Settings& settings_;
  const Survey& facts_;
  const bool writes_jsonl_;
  Graph graph_;
  std::vector<Source> pieces_;
  std::vector<size_t> file_of_piece_;
  Input trained_tokenizer_;
};

}  // namespace corpusmill
