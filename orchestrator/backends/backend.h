#pragma once

#include "backends/job_request.h"
#include "settings/schema.h"

namespace corpusmill {

/// How a backend would do a run's work.
struct Proposal {
  std::vector<JobRequest> requests;
  /// False if the run must wait for room in the queue.
  bool fits = true;
  /// For `--format` and the dry run.
  Json description;
};

enum class Outcome : uint8_t {
  done,
  failed,
  interrupted,
  /// Jobs will do it, or none was needed. They may be earlier ones.
  left_to_queue,
  only_described,
};

/// Where the work of one command's runs is done. `open` comes first, and `finish` last.
class Backend {
 public:
  virtual ~Backend() = default;

  /// What the command is doing, for the folders' locks. Empty if it changes nothing, and so needs none.
  virtual std::string_view activity() const = 0;
  virtual bool heeds(const SettingSpec& setting) const = 0;
  /// The CPUs that would share a task of the stage.
  virtual uint64_t cpus_for(const Stage& stage, const Settings& settings) const = 0;

  /// Looks at the queue, for `runs` runs in these folders. The result lasts as long as the backend.
  virtual const QueueSnapshot& open(const std::vector<RunFolder>& folders, size_t runs) = 0;
  /// Throws if the work cannot be done here now.
  virtual Proposal propose(const Situation& now, const Work& work) = 0;
  /// `prepare` makes the folder ready. It is called once the work is sure to be taken, and before any task can start.
  virtual Outcome start(const Situation& now, const Work& work, const Proposal& proposal, JobLedger ledger,
                        const std::function<void()>& prepare) = 0;
  virtual void finish() {}
};

/// What all backends are told of the command.
struct Invocation {
  RunFolder top;
  Settings settings;
  bool has_many_runs = false;
  /// Whether stdout is for people.
  bool prints_text = true;
  bool will_wait = false;
};

std::unique_ptr<Backend> slurm_backend(Invocation invocation);
std::unique_ptr<Backend> local_backend(Invocation invocation);
/// Proposes what `real` would, and starts nothing.
std::unique_ptr<Backend> dry_run_backend(std::unique_ptr<Backend> real);

}  // namespace corpusmill
