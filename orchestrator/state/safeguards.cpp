#include "state/safeguards.h"

#include <algorithm>
#include <set>

#include "inputs/own_names.h"
#include "inputs/wildcard.h"
#include "state/programs.h"
#include "contract/checkpoint_folder.h"
#include "contract/claims.h"
#include "base/file_kind.h"
#include "base/installation_prefix.h"

namespace corpusmill {
namespace {

void require_means(const Run& run, const StageWork& work) {
  const Stage& stage = *work.stage;
  program_of(stage, run.settings);
  if (!stage.obstacle.empty()) throw Error(Cause::usage, "{}", stage.obstacle);
  if (!run.survey.input_problem.empty() && !stage.tasks.front().sources.empty()) {
    throw Error(Cause::usage, "{}, and the {} stage must read it: {}", run.survey.input_problem, stage.name,
                work.tasks_by_reason.begin()->first);
  }
}

void require_table_reader(const InputListing& input) {
  const auto table = std::ranges::find_if(input.files, [](const Source& file) {
    const Content content = file_kind(file.name).content;
    return content == Content::parquet || content == Content::arrow;
  });
  if (table != input.files.end()) table_reader_for(table->path);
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

/// Compares a plan with what its folder holds. Each check throws a usage error.
class FolderGuard {
 public:
  explicit FolderGuard(const Run& run)
      : run_(run),
        root_(run.folder.root()),
        stored_(StoredSettings::read(run.folder)),
        own_(read_own_outputs(run.folder)) {
    for (const TaskId& task : Claims::claimants(run.folder)) claimed_.merge(Claims(run.folder, task).read());
  }

  void refuse_foreign_files(const Work& work) const {
    if (!file_status(root_)) return;
    const auto check = [this](const std::string& output) {
      if (output.starts_with(RunFolder::kStateName) || !file_status(root_ / output)) return;
      if (own_.contains(output) && has_started(run_.folder, own_.at(output))) return;
      throw Error(Cause::usage, "{} exists, and corpusmill did not write it. Move it away, or choose another --output",
                  (root_ / output).string());
    };
    work.for_each_task([&](const Task& task) { std::ranges::for_each(task.outputs, check); });
    for (const GivenTokenizer* given : run_.survey.uncopied_tokenizers(root_)) check(given->file);
  }

  void refuse_files_with_prefix(const std::string& prefix) const {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(root_, absent)) {
      const std::string name = entry.path().filename();
      if (!name.starts_with(prefix) || is_ours(name)) continue;
      throw Error(Cause::usage,
                  "corpusmill did not write {}, but a trainer would read it with {}*. Move it away, or choose another "
                  "--prefix or --output",
                  entry.path().string(), prefix);
    }
  }

  /// What the folder's earlier runs wrote is replaced by this one, so it cannot be its input, even with --force.
  void refuse_own_outputs_as_input() const {
    if (own_.empty()) return;
    // Resolving every input's path would be slow.
    std::set<fs::path> names;
    for (const auto& [output, stage] : own_) names.insert(fs::path(output).filename());
    for (const std::string& output : claimed_) names.insert(fs::path(output).filename());
    for (const Source& file : run_.survey.input.files) {
      if (!names.contains(fs::path(file.path).filename()) && !fs::is_symlink(file.path)) continue;
      if (!is_ours(fs::weakly_canonical(file.path).lexically_relative(root_))) continue;
      throw Error(
          Cause::usage,
          "the input {} is an output of the run in this folder, which this one would replace. Choose another --output",
          file.path);
    }
  }

  /// A folder holds one run, and the outputs that the new plan does not name would be deleted as stale.
  void protect_other_recipe() const {
    if (!stored_ || !file_status(run_.folder.state() / "records")) return;
    for (const char* key : {"output.format", "output.prefix"}) {
      if (stored_->settings.text(key) == run_.settings.text(key)) continue;
      throw Error(Cause::usage,
                  "{} holds a run whose {} is \"{}\", and this would delete its outputs. Choose another --output, or "
                  "add --force",
                  root_.string(), key, stored_->settings.text(key));
    }
  }

  /// Within one recipe and prefix, the name of a `.bin` still follows the text field or the input's name.
  void protect_token_files() const {
    std::set<std::string> old;
    for (const auto& [output, stage] : own_) {
      const bool is_vocabulary = matches_pattern("tok[0-9]*.bin", output);
      if (matches_pattern("*.bin", output) && !is_vocabulary && !run_.graph.is_later(stage)) old.insert(output);
    }
    for (const Stage& stage : run_.graph.stages) {
      for (const Task& task : stage.tasks) {
        for (const std::string& output : task.outputs) old.erase(output);
      }
    }
    for (const std::string& output : old) {
      if (!file_status(root_ / output)) continue;
      throw Error(
          Cause::usage,
          "this would write its output under another name, and delete {}. Choose another --output, or add --force",
          (root_ / output).string());
    }
  }

  /// Old outputs are cleared before the first task starts, so a mistyped field must be caught sooner.
  void try_input_before_replacing(const std::vector<Verdict>& first_stage) const {
    const std::string field = run_.settings.text("input.text_field");
    if (!stored_ || stored_->settings.text("input.text_field") == field) return;
    if (std::ranges::none_of(first_stage, [](const Verdict& verdict) { return verdict.record.has_value(); })) return;
    if (estimate_documents_per_byte(run_.survey.input, run_.settings) > 0) return;
    throw Error(Cause::usage, "no record at the start of the input has its text in \"{}\". Nothing was changed", field);
  }

 private:
  bool is_ours(const std::string& output) const { return own_.contains(output) || claimed_.contains(output); }

  const Run& run_;
  const fs::path& root_;
  const std::optional<StoredSettings> stored_;
  const OwnOutputs own_;
  std::set<std::string> claimed_;
};

}  // namespace

void check_work(const Run& run, const Assessment& assessment, const Work& work, const Permissions& permissions) {
  const FolderGuard guard(run);
  for (size_t position = 0; position < work.stages.size(); ++position) {
    if (work.stages[position].tasks.empty()) continue;
    const Stage& stage = *work.stages[position].stage;
    require_means(run, work.stages[position]);
    if (!stage.checkpoints.empty() && !permissions.force) {
      protect_checkpoints(run, stage, assessment[position].front(), position >= permissions.redo_from);
    }
    if (!stage.reserved_prefix.empty()) guard.refuse_files_with_prefix(stage.reserved_prefix);
  }
  if (!work.stages.front().tasks.empty()) require_table_reader(run.survey.input);
  guard.refuse_own_outputs_as_input();
  if (!permissions.force) {
    guard.protect_other_recipe();
    guard.protect_token_files();
  }
  guard.try_input_before_replacing(assessment.front());
  guard.refuse_foreign_files(work);
}

}  // namespace corpusmill
