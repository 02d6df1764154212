#include "state/snapshot.h"

#include "base/file.h"
#include "base/folder_lock.h"
#include "base/host.h"
#include "base/pipeline.h"
#include "system/text.h"

namespace corpusmill {
namespace {

void read_tasks(const RunFolder& folder, const Stage& stage, bool has_live_jobs, std::vector<TaskSnapshot>& tasks) {
  const auto has_any = [](const fs::path& first) {
    std::error_code absent;
    return !fs::is_empty(first.parent_path(), absent) && !absent;
  };
  const bool has_records = has_any(folder.record({stage.name, 0}));
  const bool has_marks = has_any(folder.redo_mark({stage.name, 0}));
  const bool has_attempts = has_any(folder.attempt({stage.name, 0}));
  // On a parallel file system most of the time is waiting, so more threads than CPUs still help.
  parallel_for(tasks.size(), std::clamp(available_cpus(), 2U, 16U), [&](size_t index, unsigned) {
    const TaskId& id = stage.tasks[index].id;
    TaskSnapshot& task = tasks[index];
    // Before the record, so that a task which ends in between shows as done.
    if (has_attempts) task.attempt = Attempt::read(folder.attempt(id));
    if (has_marks) task.redo_reason = folder.redo_reason(id);
    if (has_live_jobs) task.queued = Task::read(folder.task(id));
    auto record = has_records ? Record::read(folder.record(id)) : std::nullopt;
    if (!record) return;
    for (const RecordedOutput& output : record->outputs) {
      const auto status = file_status(folder.root().native() + "/" + output.path);
      task.sizes.push_back(status ? std::optional(status->size) : std::nullopt);
    }
    task.record = std::make_shared<const Record>(std::move(*record));
  });
}

/// Returns whether any of the stage's jobs is still queued or running.
bool find_jobs(const Stage& stage, const JobLedger& ledger, const QueueSnapshot& queue,
               std::vector<TaskSnapshot>& tasks) {
  bool has_live_jobs = false;
  for (size_t number = 0; number < ledger.jobs.size(); ++number) {
    const Job& job = ledger.jobs[number];
    if (job.stage != stage.name) continue;
    has_live_jobs = has_live_jobs || !queue.live(job).empty();
    for (size_t position = 0; position < job.tasks.size(); ++position) {
      if (job.tasks[position] >= tasks.size()) continue;
      tasks[job.tasks[position]].job = number;
      tasks[job.tasks[position]].element = position % job.elements;
    }
  }
  return has_live_jobs;
}

void read_endings(const RunFolder& folder, const JobLedger& ledger, const QueueSnapshot& queue,
                  std::vector<TaskSnapshot>& tasks) {
  std::map<std::pair<size_t, size_t>, std::string> logs;
  for (TaskSnapshot& task : tasks) {
    if (!task.job || (task.record && !task.attempt) || !queue.problem().empty()) continue;
    const Job& job = ledger.jobs[*task.job];
    const QueueEntry* entry = queue.find(job, task.element);
    if (entry != nullptr && !entry->has_ended() && !(task.attempt && task.attempt->cause)) continue;
    if (const QueueEntry* recalled = queue.recall(job, task.element)) task.end_state = recalled->state;
    const auto [known, is_new] = logs.try_emplace({*task.job, task.element});
    if (is_new) known->second = tail_of(slurm_log(folder, job, task.element), 200);
    task.end_log = known->second;
  }
}

}  // namespace

Snapshot Snapshot::observe(const Run& run, const QueueSnapshot& queue, bool is_running_locally) {
  Snapshot snapshot{{}, JobLedger::read(run.folder), run.survey.given_files(), is_running_locally};
  for (const Stage& stage : run.graph.stages) {
    StageSnapshot& seen = snapshot.stages.emplace_back();
    seen.tasks.resize(stage.tasks.size());
    read_tasks(run.folder, stage, find_jobs(stage, snapshot.ledger, queue, seen.tasks), seen.tasks);
    read_endings(run.folder, snapshot.ledger, queue, seen.tasks);
    if (!stage.checkpoints.empty()) seen.checkpoints = CheckpointFolder::list(run.folder.root() / stage.checkpoints);
  }
  std::erase_if(snapshot.uncopied, [&run](const GivenFile& given) {
    const fs::path copy = run.folder.root() / given.name;
    return fs::is_regular_file(copy) && read_file_if_exists(copy) == given.bytes;
  });
  return snapshot;
}

bool is_running_locally(const RunFolder& folder) {
  const auto holder = FolderLock::holder(folder.lock());
  return holder && holder->activity == kRunningLocally;
}

}  // namespace corpusmill
