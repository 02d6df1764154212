#include "state/apply.h"

#include <ranges>
#include <set>

#include "inputs/own_names.h"
#include "base/atomic_file.h"
#include "contract/checkpoint_folder.h"
#include "contract/claims.h"

namespace corpusmill {
namespace {

/// Deletes what tasks named as they ran, unless they are done or would write the very same again.
void drop_stale_claims(const Run& run, const Assessment& assessment, const Work& work) {
  for (const TaskId& task : Claims::claimants(run.folder)) {
    if (run.graph.is_later(task.stage)) continue;
    if (const Stage* stage = run.graph.find(task.stage); stage != nullptr && task.index < stage->tasks.size()) {
      const size_t position = run.graph.position_of(*stage);
      const bool runs = std::ranges::binary_search(work.stages[position].tasks, task.index);
      if (!runs || assessment[position][task.index].need == Need::repair) continue;
    }
    Claims(run.folder, task).remove_files();
  }
}

/// Deletes all that a stage wrote if some of it is no longer planned.
void drop_longer_series(const RunFolder& folder, const std::string& stage, const OwnOutputs& own,
                        const std::set<std::string_view>& planned) {
  if (!has_started(folder, stage)) return;
  auto series =
      own | std::views::filter([&stage](const auto& entry) { return entry.second == stage; }) | std::views::keys;
  if (std::ranges::all_of(series, [&planned](const std::string& output) { return planned.contains(output); })) return;
  for (const std::string& output : series) fs::remove(folder.root() / output);
}

/// Deletes what earlier plans wrote under names that this plan lacks, such as shards past a smaller count.
void drop_replaced_outputs(const Run& run, const Work& work, OwnOutputs& own) {
  std::set<std::string_view> planned;
  planned.insert({run.survey.tokenizer.file, run.survey.bert_tokenizer.file});
  const std::string given = fs::path(run.settings.text("tokenizer.path")).lexically_relative(run.folder.root());
  planned.insert(given);
  std::set<std::string_view> untouched(run.graph.later_stages.begin(), run.graph.later_stages.end());
  for (const StageWork& stage : work.stages) {
    if (stage.tasks.empty()) untouched.insert(stage.stage->name);
    for (const Task& task : stage.stage->tasks) planned.insert(task.outputs.begin(), task.outputs.end());
    for (TaskId surplus{stage.stage->name, stage.stage->tasks.size()}; fs::remove(run.folder.task(surplus));
         ++surplus.index) {
      fs::remove(run.folder.record(surplus));
    }
  }
  for (const StageWork& stage : work.stages) {
    if (stage.stage->writes_series && !stage.tasks.empty()) {
      drop_longer_series(run.folder, stage.stage->name, own, planned);
    }
  }
  std::erase_if(own, [&](const auto& entry) {
    const auto& [output, stage] = entry;
    if (planned.contains(output) || untouched.contains(stage)) return false;
    if (!has_started(run.folder, stage)) return true;
    // Checkpoints are replaced by the trainer, as a whole and only with --force.
    if (!output.ends_with(CheckpointFolder::kWeights)) fs::remove(run.folder.root() / output);
    return !file_status(run.folder.root() / output);
  });
}

}  // namespace

void prepare_folder(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions) {
  const RunFolder& folder = run.folder;
  StoredSettings{run.settings}.write(folder);
  run.survey.keep(run.settings, folder.root());
  make_directories(folder.logs());

  // Their claims tell where killed tasks were writing.
  sweep_temporaries(run, work);
  drop_stale_claims(run, assessment, work);
  OwnOutputs own = read_own_outputs(folder);
  drop_replaced_outputs(run, work, own);
  work.for_each_task([&](const Task& task) {
    for (const std::string& output : task.outputs) own[output] = task.id.stage;
  });
  const std::vector<const GivenTokenizer*> uncopied = run.survey.uncopied_tokenizers(folder.root());
  for (const GivenTokenizer* given : uncopied) own[given->file] = kGivenStage;
  write_own_outputs(folder, own);
  for (const GivenTokenizer* given : uncopied) {
    fs::remove(folder.record({"train-tokenizer", 0}));
    write_file(folder.root() / given->file, given->bytes);
  }

  for (size_t position = 0; position < work.stages.size(); ++position) {
    const Stage& stage = *work.stages[position].stage;
    for (const size_t index : work.stages[position].tasks) {
      Task task = stage.tasks[index];
      if (!stage.checkpoints.empty()) task.options["force"] = permissions.force;
      write_state(folder.task(task.id), task_to_json(task), /*durable=*/false);
      fs::remove(folder.attempt(task.id));
      if (position < permissions.redo_from) continue;
      if (assessment[position][index].record) folder.mark_for_redo(task.id, kRedoAskedFor);
      if (stage.checkpoints.empty()) continue;
      for (const CheckpointFolder& checkpoint : CheckpointFolder::list(folder.root() / stage.checkpoints)) {
        checkpoint.remove();
      }
    }
  }
}

void sweep_temporaries(const Run& run, const Work& work) {
  std::map<std::string, std::set<std::string>> names_by_folder;
  const bool has_claims = !Claims::claimants(run.folder).empty();
  work.for_each_task([&](const Task& task) {
    std::set<std::string> outputs = has_claims ? Claims(run.folder, task.id).read() : std::set<std::string>();
    outputs.insert(task.outputs.begin(), task.outputs.end());
    for (const std::string& output : outputs) {
      const size_t name_start = output.rfind('/') + 1;
      names_by_folder[output.substr(0, name_start)].insert(output.substr(name_start));
    }
  });
  for (const auto& [folder, names] : names_by_folder) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(run.folder.root() / folder, absent)) {
      if (names.contains(final_name_of(entry.path().filename().native()).value_or(""))) fs::remove(entry.path());
    }
  }
}

}  // namespace corpusmill
