#pragma once

#include "contract/shard.h"
#include "plan/input_pieces.h"
#include "plan/plan.h"

// The steps that every recipe's documents go through. A cheap step that needs only the document itself adds no
// stage: it runs in whichever stage reads the documents next.
namespace corpusmill {

/// Where a corpus is, and what is still to be done to it, for each of the tasks that would read it.
struct Documents {
  std::vector<TaskDocuments> tasks;
  /// While they are in the user's files: which file and path each of a task's sources is from.
  std::vector<Portion> portions{};
  /// If they have been curated: how to read all that was left then.
  std::vector<TaskDocuments> curated{};

  bool are_in_spills() const { return !tasks.front().spills.empty(); }
};

/// What a recipe decides about its documents.
struct DocumentLayout {
  std::vector<Portion> portions;
  /// Into how many parts a shuffle cuts them.
  uint64_t shuffled_parts = portions.size();
  /// Each document keeps its id, or gets its number within the path that it is from.
  bool has_ids = false;
};

/// All the steps that the settings ask for, in their order.
Documents prepare_documents(Plan& plan, DocumentLayout layout);

Documents read_input(Plan& plan, std::vector<Portion> portions);
Documents filter(Plan& plan, Documents documents);
/// Has a stage write them as text parts, from which they are then read.
Documents store(Plan& plan, Documents documents);

/// Tells each task which files of the whole input its sources are.
void number_files(Documents& documents);
bool shuffles(const Plan& plan);
/// Notes that the run uses the settings by which its input was listed.
void use_listing(Plan& plan);
/// Where every task reads something from every task before it, there must be fewer.
uint64_t most_tasks(const Plan& plan, bool has_ids = false);
/// Portions of about `shard.size_mb`.
DocumentLayout even_layout(const Plan& plan, bool has_ids = false);

/// A task for each part of the documents, with the user's settings.
template <typename Contract>
std::vector<Contract> tasks_for(Plan& plan, Documents documents) {
  std::vector<Contract> tasks(documents.tasks.size(), plan.chosen<Contract>());
  for (size_t index = 0; index < tasks.size(); ++index) tasks[index].documents = std::move(documents.tasks[index]);
  return tasks;
}

inline void raise_memory(Stage& stage, uint64_t megabytes) {
  stage.resources.memory_mb = std::max(stage.resources.memory_mb, megabytes);
}

/// Adds a stage that writes text. If it reads spills, it is the second half of the shuffle.
template <typename Contract>
Stage& add_text_stage(Plan& plan, std::vector<Contract>& tasks) {
  const TaskDocuments& first = tasks.front().documents;
  if (first.spills.empty()) return plan.add_stage(tasks);
  Stage& stage = plan.add_stage(tasks, Shuffled<Contract>::kTraits);
  raise_memory(stage, first.shuffling.task_memory_mb());
  return stage;
}

}  // namespace corpusmill
