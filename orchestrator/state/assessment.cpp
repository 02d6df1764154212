#include "state/assessment.h"

#include <ranges>

#include "base/file.h"
#include "base/host.h"
#include "base/pipeline.h"

namespace corpusmill {
namespace {

std::string changed_setting(const Json& before, const Json& now) {
  for (const auto& [key, value] : now.items()) {
    const Json old = before.value(key, Json());
    if (key.ends_with("tokenizer.checksum") && old != value) return "the tokenizer changed";
    if (old != value) return fmt::format("{} changed from {} to {}", key, to_text(old), to_text(value));
  }
  return "its settings changed";
}

class Assessor {
 public:
  explicit Assessor(const Run& run) : run_(run) {}

  Assessment assess(size_t redo_from) {
    // On a parallel file system most of the time is waiting, so more threads than CPUs still help.
    const unsigned threads = std::clamp(available_cpus(), 2U, 16U);
    for (const Stage& stage : run_.graph.stages) {
      const bool redo = verdicts_.size() >= redo_from;
      const bool has_records = file_status(run_.folder.record({stage.name, 0}).parent_path()).has_value();
      const bool has_marks = file_status(run_.folder.redo_mark({stage.name, 0}).parent_path()).has_value();
      positions_[stage.name] = verdicts_.size();
      std::vector<Verdict>& verdicts = verdicts_.emplace_back(stage.tasks.size());
      parallel_for(stage.tasks.size(), threads, [&](size_t index, unsigned) {
        const Task& task = stage.tasks[index];
        Verdict& verdict = verdicts[index];
        if (has_records) verdict.record = Record::read(run_.folder.record(task.id));
        compare_with_record(task, verdict);
        if (verdict.need != Need::none) return;
        const auto mark = has_marks ? read_state(run_.folder.redo_mark(task.id)) : std::nullopt;
        verdict.reason = redo   ? std::string(kRedoAskedFor)
                         : mark ? mark->value("reason", "it is marked")
                                : check_outputs(verdict);
        if (!verdict.reason.empty()) verdict.need = Need::repair;
      });
    }
    restore_needed_intermediates();
    return std::move(verdicts_);
  }

 private:
  Verdict& verdict_of(const TaskId& id) { return verdicts_[positions_.at(id.stage)][id.index]; }

  void compare_with_record(const Task& task, Verdict& verdict) {
    const TaskId* unsettled = nullptr;
    verdict.fingerprint = Fingerprint::planned(task);
    verdict.fingerprint.inputs = inputs_digest(task, [&](const TaskId& id) -> const Record* {
                                   const Verdict& producer = verdict_of(id);
                                   if (producer.record && producer.need != Need::update) return &*producer.record;
                                   unsettled = &id;
                                   return nullptr;
                                 }).value_or("");
    if (!verdict.record) {
      verdict.need = Need::first_run;
      verdict.reason = "it has not finished yet";
      return;
    }
    const Fingerprint& before = verdict.record->fingerprint;
    const Fingerprint& now = verdict.fingerprint;
    if (before == now) return;
    verdict.need = Need::update;
    if (before.sources != now.sources) {
      verdict.reason = "its input files changed";
    } else if (before.settings != now.settings && (before.layout == now.layout || task.sources.empty() ||
                                                   !now.settings.contains("validation.documents"))) {
      // With a new layout, a reading task's share of the validation set changes too, but that is not the cause.
      verdict.reason = changed_setting(before.settings, now.settings);
    } else if (before.layout != now.layout) {
      verdict.reason = "the shards are laid out differently";
    } else {
      verdict.reason = unsettled != nullptr ? fmt::format("it depends on {}, which runs again", unsettled->stage)
                                            : "what it was made from has changed";
    }
  }

  /// What is wrong with the outputs, or nothing.
  std::string check_outputs(Verdict& verdict) const {
    if (!verdict.record) return "";
    for (const RecordedOutput& output : verdict.record->outputs) {
      const auto status = file_status(run_.folder.root().native() + "/" + output.path);
      if (!status && run_.graph.is_intermediate(output.path)) {
        verdict.deleted.push_back(output.path);
      } else if (!status) {
        return fmt::format("{} is missing", output.path);
      } else if (status->size != output.size) {
        return fmt::format("{} is damaged: it has {} bytes, not {}", output.path, status->size, output.size);
      }
    }
    return "";
  }

  void restore_needed_intermediates() {
    for (const Stage& stage : run_.graph.stages | std::views::reverse) {
      for (const Task& task : stage.tasks) {
        if (verdict_of(task.id).need == Need::none) continue;
        for (const Input& input : task.inputs) {
          Verdict& producer = verdict_of(input.producer);
          if (producer.need != Need::none || !std::ranges::binary_search(producer.deleted, input.path)) continue;
          producer.need = Need::repair;
          producer.reason = fmt::format("{} was deleted, and {} needs it", input.path, task.id.label());
        }
      }
    }
  }

  const Run& run_;
  Assessment verdicts_;
  std::map<std::string, size_t> positions_;
};

}  // namespace

Assessment assess(const Run& run, size_t redo_from) { return Assessor(run).assess(redo_from); }

}  // namespace corpusmill
