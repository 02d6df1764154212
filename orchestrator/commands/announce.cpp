#include "commands/announce.h"

#include <fmt/ranges.h>

#include "plan/duration.h"
#include "system/text.h"
#include "task/log.h"

namespace corpusmill {
namespace {

void announce_input(const Run& run, const std::string& prefix) {
  const InputListing& input = run.facts.input;
  log("{}{} in {}, for {}", prefix, size_text(input.bytes()), count_of(input.files.size(), "file"),
      count_of(run.graph.shards, "shard"));
  if (!run.facts.input_problem.empty()) log("warning: {}; going by what it held before", run.facts.input_problem);
  if (const std::vector<std::string> vanished = run.facts.vanished_input(run.folder.root()); !vanished.empty()) {
    log("warning: {}the input has lost {}, such as {}. New shards will lack that text", prefix,
        count_of(vanished.size(), "file"), vanished.front());
  }
  if (input.left_out.empty()) return;
  const auto shown = std::span(input.left_out).first(std::min<size_t>(input.left_out.size(), 3));
  log("{}not reading {}: {}{} (--pattern chooses files)", prefix, count_of(input.left_out.size(), "other file"),
      printable(fmt::format("{}", fmt::join(shown, ", "))), shown.size() < input.left_out.size() ? ", ..." : "");
}

void announce_stage(const StageWork& work, const std::string& prefix, bool give_reasons) {
  const Stage& stage = *work.stage;
  if (!stage.warning.empty()) log("warning: {}{}", prefix, stage.warning);
  if (!give_reasons) return;
  for (const auto& [reason, tasks] : work.tasks_by_reason) {
    log("{}{} {}: {}", prefix, stage.name, ranges_text(tasks), printable(reason));
  }
  if (work.resources.minutes > stage.resources.minutes) {
    log("{}{}: the time limit is raised to {}", prefix, stage.name, time_text(work.resources.minutes));
  }
  if (work.resources.memory_mb > stage.resources.memory_mb) {
    log("{}{}: the memory limit is raised to {} MB", prefix, stage.name, work.resources.memory_mb);
  }
}

}  // namespace

void announce(const Situation& now, const Work& work, bool name_language) {
  const std::string prefix = name_language ? now.run.settings.text("language") + ": " : "";
  announce_input(now.run, prefix);
  const bool started_before = fs::exists(now.run.folder.logs());
  for (const StageWork& stage : work.stages) {
    if (!stage.tasks.empty()) announce_stage(stage, prefix, started_before);
  }
  if (work.stages_to_start() > 0) return;
  log("{}nothing to do: {}", prefix,
      work.has_live_jobs() ? "all that is missing is queued or running" : "every task is done");
  size_t deleted = 0;
  for (const auto& stage : now.assessment) {
    for (const Verdict& verdict : stage) deleted += verdict.deleted.size();
  }
  if (deleted > 0) {
    log("{}no task needs the {}; --from shard writes them again", prefix,
        count_of(deleted, "deleted intermediate file"));
  }
}

Counts stage_counts(const std::vector<Verdict>& verdicts) {
  Counts sums;
  for (const Verdict& verdict : verdicts) {
    if (verdict.need != Need::none || !verdict.record) continue;
    for (const auto& [name, count] : verdict.record->counts) sums[name] += count;
  }
  return sums;
}

std::string totals_text(const Run& run, const Assessment& assessment) {
  std::string text;
  for (size_t stage = 0; stage < assessment.size(); ++stage) {
    Counts counts = stage_counts(assessment[stage]);
    if (counts.contains("train_documents")) {
      text += fmt::format("documents: {} read, {} train, {} validation", counts["records_read"],
                          counts["train_documents"], counts["validation_documents"]);
      for (const auto& [name, why] :
           {std::pair("dropped_bad", "bad (the shard logs list them)"), std::pair("dropped_empty", "empty"),
            std::pair("dropped_quality", "dropped by quality sampling"),
            std::pair("dropped_over_cap", "over --max-documents")}) {
        if (counts[name] > 0) text += fmt::format(", {} {}", counts[name], why);
      }
      if (counts["replaced_characters"] > 0) {
        text += fmt::format("; {} became U+FFFD", count_of(counts["replaced_characters"], "invalid character"));
      }
      text += "\n";
    }
    if (run.graph.stages[stage].name == "tokenize" && !counts.empty()) {
      text += fmt::format("tokens: {}\n", counts["tokens"]);
    }
  }
  return text;
}

}  // namespace corpusmill
