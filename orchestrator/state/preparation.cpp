#include "state/preparation.h"

#include <ranges>
#include <set>

#include "plan/own_outputs.h"
#include "plan/wildcard.h"
#include "system/installation.h"
#include "system/text.h"
#include "task/atomic_file.h"
#include "task/checkpoint_folder.h"
#include "task/claims.h"
#include "task/file_kind.h"
#include "task/installation_prefix.h"

namespace corpusmill {
namespace {

constexpr std::string_view kGiven = "given";

void for_each_task(const Work& work, const std::function<void(const Task&)>& visit) {
  for (const StageWork& stage : work.stages) {
    for (const size_t index : stage.tasks) visit(stage.stage->tasks[index]);
  }
}

bool has_started(const RunFolder& folder, const std::string& stage) {
  return stage == kGiven || file_status(folder.attempt({stage, 0}).parent_path()) ||
         file_status(folder.record({stage, 0}).parent_path());
}

void refuse_foreign_files(const Run& run, const Work& work) {
  if (!file_status(run.folder.root())) return;
  const OwnOutputs own = read_own_outputs(run.folder);
  const auto check = [&](const std::string& output) {
    if (output.starts_with(RunFolder::kStateName) || !file_status(run.folder.root() / output)) return;
    if (own.contains(output) && has_started(run.folder, own.at(output))) return;
    throw Error(Cause::usage, "{} exists, and corpusmill did not write it. Move it away, or choose another --output",
                (run.folder.root() / output).string());
  };
  for_each_task(work, [&](const Task& task) { std::ranges::for_each(task.outputs, check); });
  for (const GivenTokenizer* given : run.facts.uncopied_tokenizers(run.folder.root())) check(given->file);
}

void refuse_files_with_prefix(const RunFolder& folder, const std::string& prefix) {
  std::set<std::string> claimed;
  for (const TaskId& task : Claims::claimants(folder)) claimed.merge(Claims(folder, task).read());
  const OwnOutputs own = read_own_outputs(folder);
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder.root(), absent)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix) || claimed.contains(name) || own.contains(name)) continue;
    throw Error(Cause::usage,
                "corpusmill did not write {}, but a trainer would read it with {}*. Move it away, or choose another "
                "--prefix or --output",
                entry.path().string(), prefix);
  }
}

/// A folder holds one run, and the outputs that the new plan does not name would be deleted as stale.
void protect_other_outputs(const Run& run) {
  const auto stored = StoredSettings::read(run.folder);
  if (!stored || !file_status(run.folder.state() / "records")) return;
  for (const char* key : {"output.format", "output.prefix"}) {
    if (stored->settings.text(key) == run.settings.text(key)) continue;
    throw Error(
        Cause::usage,
        "{} holds a run whose {} is \"{}\", and this would delete its outputs. Choose another --output, or add --force",
        run.folder.root().string(), key, stored->settings.text(key));
  }
}

/// The outputs' names may also follow the text field or the input's name.
void protect_renamed_outputs(const Run& run) {
  std::set<std::string> old;
  for (const auto& [output, stage] : read_own_outputs(run.folder)) {
    const bool is_vocabulary = matches_pattern("tok[0-9]*.bin", output);
    if (matches_pattern("*.bin", output) && !is_vocabulary && std::ranges::count(run.graph.later_stages, stage) == 0)
      old.insert(output);
  }
  for (const Stage& stage : run.graph.stages) {
    for (const Task& task : stage.tasks)
      std::erase_if(old, [&task](const std::string& name) { return std::ranges::count(task.outputs, name) > 0; });
  }
  for (const std::string& output : old) {
    if (!file_status(run.folder.root() / output)) continue;
    throw Error(
        Cause::usage,
        "this would write its output under another name, and delete {}. Choose another --output, or add --force",
        (run.folder.root() / output).string());
  }
}

/// What the folder's earlier runs wrote is replaced by this one, so it cannot be its input, even with --force.
void refuse_own_outputs_as_input(const Run& run) {
  std::set<fs::path> names;
  const OwnOutputs own = read_own_outputs(run.folder);
  for (const auto& [output, stage] : own) names.insert(fs::path(output).filename());
  for (const Source& file : own.empty() ? std::span<const Source>() : run.facts.input.files) {
    if (!names.contains(fs::path(file.path).filename()) && !fs::is_symlink(file.path)) continue;
    if (!own.contains(fs::weakly_canonical(file.path).lexically_relative(run.folder.root()))) continue;
    throw Error(
        Cause::usage,
        "the input {} is an output of the run in this folder, which this one would replace. Choose another --output",
        file.path);
  }
}

/// Old outputs are cleared before the first task starts, so a mistyped field must be caught sooner.
void try_input_before_replacing(const Run& run, const std::vector<Verdict>& first_stage) {
  const auto stored = StoredSettings::read(run.folder);
  if (!stored || stored->settings.text("input.text_field") == run.settings.text("input.text_field")) return;
  if (std::ranges::none_of(first_stage, [](const Verdict& verdict) { return verdict.record.has_value(); })) return;
  if (estimate_documents_per_byte(run.facts.input, run.settings) > 0) return;
  throw Error(Cause::usage, "no record at the start of the input has its text in \"{}\". Nothing was changed",
              run.settings.text("input.text_field"));
}

/// Deletes what tasks named as they ran, unless they are done or would write the very same again.
void drop_stale_claims(const Run& run, const Assessment& assessment, const Work& work) {
  for (const TaskId& task : Claims::claimants(run.folder)) {
    if (std::ranges::count(run.graph.later_stages, task.stage) > 0) continue;
    const auto position =
        static_cast<size_t>(std::ranges::find(run.graph.stages, task.stage, &Stage::name) - run.graph.stages.begin());
    if (position < assessment.size() && task.index < assessment[position].size() &&
        (!std::ranges::binary_search(work.stages[position].tasks, task.index) ||
         assessment[position][task.index].need == Need::repair)) {
      continue;
    }
    Claims(run.folder, task).remove_files();
  }
}

void protect_checkpoints(const Run& run, const Stage& stage, const Verdict& verdict, bool redo) {
  for (const CheckpointFolder& checkpoint : CheckpointFolder::list(run.folder.root() / stage.checkpoints)) {
    if (!redo && checkpoint.fingerprint == verdict.fingerprint.digest()) continue;
    throw Error(Cause::usage,
                "this would replace the trained checkpoints in {}, because {}. Add --force to do so, or keep them "
                "with another --output or with --until tokenize",
                checkpoint.path.parent_path().string(),
                verdict.record ? verdict.reason : "their data or settings have changed");
  }
}

/// Deletes what earlier plans wrote under names that this plan lacks, such as shards past a smaller count.
void drop_replaced_outputs(const Run& run, const Work& work, OwnOutputs& own) {
  std::set<std::string_view> planned;
  planned.insert({run.facts.tokenizer.file, run.facts.bert_tokenizer.file});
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
  // The rest of a longer series of JSONL shards would pass for a whole shorter one.
  const auto is_shard = [&untouched](const auto& entry) {
    return entry.first.ends_with(".jsonl") && entry.second == "merge" && !untouched.contains("merge");
  };
  if (has_started(run.folder, "merge") &&
      std::ranges::any_of(own, [&](const auto& entry) { return is_shard(entry) && !planned.contains(entry.first); })) {
    for (const auto& entry : own | std::views::filter(is_shard)) fs::remove(run.folder.root() / entry.first);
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

void check_work(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions) {
  for (size_t position = 0; position < work.stages.size(); ++position) {
    const Stage& stage = *work.stages[position].stage;
    if (work.stages[position].tasks.empty()) continue;
    worker_program(stage.worker);
    if (!stage.obstacle.empty()) throw Error(Cause::usage, "{}", stage.obstacle);
    if (!run.facts.input_problem.empty() && !stage.tasks.front().sources.empty()) {
      throw Error(Cause::usage, "{}, and the {} stage must read it: {}", run.facts.input_problem, stage.name,
                  work.stages[position].tasks_by_reason.begin()->first);
    }
    if (!stage.checkpoints.empty() && !permissions.force) {
      protect_checkpoints(run, stage, assessment[position].front(), position >= permissions.redo_from);
    }
    if (!stage.reserved_prefix.empty()) refuse_files_with_prefix(run.folder, stage.reserved_prefix);
  }
  const auto table = std::ranges::find_if(run.facts.input.files, [](const Source& file) {
    return file_kind(file.name).content == Content::parquet || file_kind(file.name).content == Content::arrow;
  });
  if (table != run.facts.input.files.end() && !work.stages.front().tasks.empty()) table_reader_for(table->path);
  refuse_own_outputs_as_input(run);
  if (!permissions.force) {
    protect_other_outputs(run);
    protect_renamed_outputs(run);
  }
  try_input_before_replacing(run, assessment.front());
  refuse_foreign_files(run, work);
}

void prepare_folder(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions) {
  const RunFolder& folder = run.folder;
  StoredSettings{run.settings}.write(folder);
  run.facts.keep(run.settings, folder.root());
  make_directories(folder.logs());

  // Their claims tell where killed tasks were writing.
  sweep_temporaries(run, work);
  drop_stale_claims(run, assessment, work);
  OwnOutputs own = read_own_outputs(folder);
  drop_replaced_outputs(run, work, own);
  for_each_task(work, [&](const Task& task) {
    for (const std::string& output : task.outputs) own[output] = task.id.stage;
  });
  const std::vector<const GivenTokenizer*> uncopied = run.facts.uncopied_tokenizers(folder.root());
  for (const GivenTokenizer* given : uncopied) own[given->file] = kGiven;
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
  for_each_task(work, [&](const Task& task) {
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
