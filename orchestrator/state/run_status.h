#pragma once

#include "state/assessment.h"
#include "state/queue_snapshot.h"

namespace corpusmill {

/// `incomplete`: not done, and nothing is on its way to do it.
enum class State : uint8_t { done, running, pending, failed, incomplete };
std::string_view name_of(State state);

struct TaskStatus {
  State state = State::incomplete;
  Cause cause = Cause::error;  ///< if it failed
  /// The error, the reason for waiting, or how far it has come.
  std::string detail;
  double progress = 0;
  /// The last job that was given the task, if any.
  const Job* job = nullptr;
  size_t element = 0;
};

/// By stage and task, as in the graph. It points into the ledger that it was made from.
using RunStatus = std::vector<std::vector<TaskStatus>>;

/// Records decide what is done; the tasks' notes, Slurm and its logs explain the rest.
/// `local_run_active`: a local backend is working in the folder.
RunStatus task_statuses(const Run& run, const Assessment& assessment, const JobLedger& ledger,
                        const QueueSnapshot& queue, bool local_run_active);

/// The state of a whole from those of its parts.
State combine(State left, State right);

/// What the holder of a folder's lock says while it runs tasks itself.
constexpr std::string_view kRunningLocally = "running tasks";
bool is_running_locally(const RunFolder& folder);

}  // namespace corpusmill
