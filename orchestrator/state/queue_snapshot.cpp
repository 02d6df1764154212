#include "state/queue_snapshot.h"

namespace corpusmill {

Slurm slurm_for(const Settings& settings) {
  return Slurm(std::chrono::seconds(settings.number("site.command_timeout")));
}

QueueSnapshot::QueueSnapshot(const Settings& settings, const std::vector<RunFolder>& folders, bool always)
    : slurm_(slurm_for(settings)) {
  for (const RunFolder& folder : folders) {
    for (const Job& job : JobLedger::read(folder).jobs) {
      if (job.is_elsewhere) continue;
      always = true;
      if (!job.id.empty()) ids_.push_back(job.id);
    }
  }
  // Without Slurm, the folder was copied here from a cluster and no job is using it.
  if (!always || !find_program("squeue")) return;
  try {
    for (QueueEntry& entry : slurm_->queue()) entries_.emplace(std::pair(entry.name, entry.element), std::move(entry));
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

QueueSnapshot::QueueSnapshot(const std::vector<QueueEntry>& entries) {
  for (const QueueEntry& entry : entries) entries_.emplace(std::pair(entry.name, entry.element), entry);
}

const QueueEntry* QueueSnapshot::find_in(const Index& index, const Job& job, size_t element) {
  if (job.is_elsewhere) return nullptr;
  // Ids alone will not do: they start over when a controller loses its state.
  for (auto [entry, end] = index.equal_range({job.name, element}); entry != end; ++entry) {
    if (job.id.empty() ? !entry->second.has_ended() : entry->second.id == job.id) return &entry->second;
  }
  return nullptr;
}

const QueueEntry* QueueSnapshot::find(const Job& job, size_t element) const { return find_in(entries_, job, element); }

const QueueEntry* QueueSnapshot::recall(const Job& job, size_t element) const {
  if (const QueueEntry* entry = find(job, element)) return entry;
  if (!slurm_ || job.is_elsewhere) return nullptr;
  if (!history_) {
    history_.emplace();
    for (QueueEntry& entry : slurm_->history(ids_)) {
      if (entry.has_ended()) history_->emplace(std::pair(entry.name, entry.element), std::move(entry));
    }
  }
  return find_in(*history_, job, element);
}

std::vector<const QueueEntry*> QueueSnapshot::live(const Job& job) const {
  std::vector<const QueueEntry*> found;
  if (job.is_elsewhere) return found;
  for (auto entry = entries_.lower_bound({job.name, 0}); entry != entries_.end() && entry->second.name == job.name;
       ++entry) {
    if (!entry->second.has_ended()) found.push_back(&entry->second);
  }
  return found;
}

size_t QueueSnapshot::live_count() const {
  return static_cast<size_t>(
      std::ranges::count_if(entries_, [](const auto& entry) { return !entry.second.has_ended(); }));
}

}  // namespace corpusmill
