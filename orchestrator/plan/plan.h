#pragma once

#include "inputs/survey.h"
#include "plan/graph.h"

namespace corpusmill {

/// A graph in the making. It notes each setting that a step reads or puts into a contract.
class Plan {
 public:
  Plan(Settings settings, const Survey& survey);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const Settings& settings() const { return settings_; }
  const Survey& survey() const { return survey_; }
  Graph& graph() { return graph_; }

  /// Gives a contract, or a part of one, the user's values for its own settings. Its parts stay as they are.
  template <typename Part>
  void choose(Part& part) {
    fill(Fields::of(part));
    note_use(Fields::of(part));
  }
  template <typename Part>
  Part chosen() {
    Part part;
    choose(part);
    return part;
  }
  /// For a setting whose effect is in the survey, or in what a worker does with it.
  void use(std::string_view key);
  /// For one that was put into a contract, but that this run gives nothing to act on.
  void ignore(const std::string& key) { graph_.used_settings.erase(key); }

  /// Adds a stage of these tasks, and notes in their outputs who writes them. The stage may be changed until the next
  /// one is added.
  template <typename Contract>
  Stage& add_stage(std::span<Contract> tasks, const StageTraits& traits = Contract::kTraits) {
    Stage& stage = new_stage(traits, blank_task<Contract>());
    Contract blank;
    const Fields defaults = Fields::of(blank);
    stage.tasks.reserve(tasks.size());
    for (Contract& contract : tasks) add_task(stage, Fields::of(contract), defaults);
    return stage;
  }
  template <typename Contract>
  Stage& add_stage(std::vector<Contract>& tasks, const StageTraits& traits = Contract::kTraits) {
    return add_stage(std::span(tasks), traits);
  }
  template <typename Contract>
  Stage& add_single_task(Contract& task) {
    return add_stage(std::span(&task, 1));
  }

  /// `output.prefix`, or the recipe's own.
  std::string prefix(const std::string& fallback) const;

 private:
  void fill(const Fields& part) const;
  void note_use(const Fields& part);
  Stage& new_stage(const StageTraits& traits, Task blank);
  static void add_task(Stage& stage, const Fields& contract, const Fields& defaults);

  Graph graph_;
  Settings settings_;
  const Survey& survey_;
};

/// An intermediate that is numbered as its task is.
RunFile part_file(std::string_view kind, size_t task, std::string_view extension);

}  // namespace corpusmill
