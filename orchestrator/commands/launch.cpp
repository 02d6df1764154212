#include "commands/launch.h"

#include <ranges>

#include "backends/follow_up.h"
#include "backends/graph_printer.h"
#include "backends/local_backend.h"
#include "backends/queue_room.h"
#include "backends/slurm_backend.h"
#include "commands/announce.h"
#include "inputs/downloads.h"
#include "reporting/totals.h"
#include "reporting/waiting.h"
#include "state/apply.h"
#include "state/situation.h"
#include "system/text.h"
#include "base/folder_lock.h"
#include "base/log.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

bool chooses_slurm(const Settings& settings, bool dry_run) {
  const std::string backend = settings.text("backend");
  if (backend == "slurm" && !dry_run && !Slurm::is_installed()) {
    throw Error(Cause::usage, "--backend slurm needs sbatch on PATH. Use --backend local to run on this machine");
  }
  const bool slurm = backend == "slurm" || (backend == "auto" && Slurm::is_installed());

  log("backend: {}{}", slurm ? "slurm" : fmt::format("local, {}", count_of(local_cpus(settings), "CPU")),
      backend != "auto" ? ""
      : slurm           ? " (sbatch was found)"
                        : " (no sbatch was found)");
  return slurm;
}

/// A mistake that all languages share is bad usage, not a failure of each; and none should wait for a download.
void check_settings(const Settings& settings, const RunFolder& any_run) {
  for (const Stage& stage : plan(settings, Survey::without_input(settings, any_run.root())).stages) {
    if (!stage.obstacle.empty()) throw Error(Cause::usage, "{}", stage.obstacle);
  }
}

void refuse_idle_flags(const Settings& settings, const Arguments& arguments) {
  if (settings.text("output.format") == "bert" || !settings.text("command").empty()) return;
  for (const char* flag : {"time", "nodes", "gpus"}) {
    if (!arguments.has(flag)) continue;
    throw Error(Cause::usage,
                "--{} sizes the training job, and this recipe has none. For other stages, use --set, as in "
                "resources.tokenize.time=8:00:00",
                flag);
  }
}

/// A download that was deleted after use is fetched again only if some task will run.
bool needs_downloads(const Target& target, bool redo) {
  if (std::ranges::none_of(target.settings.list("input.paths"), is_url)) return false;
  const auto stored = StoredSettings::read(target.folder);
  if (redo || !stored || stored->settings.values() != target.settings.values()) return true;
  return std::ranges::any_of(assess(Run::plan(target.folder, target.settings)) | std::views::join,
                             [](const Verdict& verdict) { return verdict.need != Need::none; });
}

/// A run that a follow-up job cannot start must not call for follow-ups for ever.
void stop_waiting(const RunFolder& folder) {
  JobLedger ledger = JobLedger::read(folder);
  if (std::exchange(ledger.waiting, false)) ledger.write(folder);
}

class Launcher {
 public:
  Launcher(const RunFolder& top, const StoredSettings& stored, const Arguments& arguments)
      : top_(top),
        stored_(stored),
        arguments_(arguments),
        format_(arguments.format({"text", "json", "dot"})),
        dry_run_(arguments.has("dry-run")),
        follows_up_(arguments.has("follow-up")),
        slurm_(chooses_slurm(stored.settings, dry_run_)) {}

  int launch(const std::vector<Target>& targets) {
    refuse_idle_flags(stored_.settings, arguments_);
    if (!slurm_ && arguments_.has("nodes")) log("warning: the local backend uses one node, whatever --nodes says");
    if (is_many() && !follows_up_) {
      check_settings(stored_.settings, targets.empty() ? top_ : targets.front().folder);
    }
    const std::vector<RunFolder> folders = folders_of(top_, targets);
    // A folder that does not exist yet is locked only once its run is known to be sound, so a mistake leaves nothing.
    for (const RunFolder& folder : folders) lock(folder, /*create=*/false);
    // All languages are known from the start, so that an interrupted command cannot forget the later ones.
    if (is_many() && !dry_run_) std::ranges::for_each(targets, [this](const Target& target) { enrol(target); });
    const size_t limit = slurm_ ? stored_.settings.number("site.max_queued_jobs") : 0;
    queue_.emplace(stored_.settings, folders, /*always=*/limit > 0);
    if (follows_up_ && !queue_->problem().empty()) throw SlurmUnavailable(Cause::error, "{}", queue_->problem());
    // A follow-up job holds a place while it submits the next.
    const bool may_follow_up = is_many() || stored_.settings.number("retries") > 0;
    room_.emplace(limit, queue_->live_count() - live_follow_ups(top_, *queue_).size(), may_follow_up ? 2 : 0,
                  targets.size());

    for (auto target = targets.begin(); target != targets.end() && !interrupted_; ++target) start_or_report(*target);
    if (const auto job =
            !dry_run_ && slurm_ ? renew_follow_up(top_, stored_.settings, *queue_, submitted_) : std::nullopt) {
      if (format_ == "text") fmt::println("submitted job {}: {}", job->id, job->name);
    }
    if (!descriptions_.empty() && (dry_run_ || format_ != "text")) {
      fmt::print("{}", print_graphs(descriptions_, format_, is_many()));
    }
    locks_.clear();
    if (dry_run_ || follows_up_) return exit_status_;
    if (slurm_ && arguments_.has("wait") && (exit_status_ == 0 || is_many())) {
      return std::max(exit_status_, wait_for_jobs(top_, format_ == "text" ? stdout : stderr));
    }
    if (slurm_ && !submitted_.empty()) log("follow it with: corpusmill status {}", shell_word(top_.root().string()));
    return exit_status_;
  }

 private:
  bool is_many() const { return !stored_.languages.empty(); }

  void lock(const RunFolder& folder, bool create) {
    if (dry_run_ || locks_.contains(folder.root()) || (!create && !fs::exists(folder.state()))) return;
    const std::chrono::seconds patience(is_running_locally(folder) ? 0 : follows_up_ ? 600 : 20);
    locks_.try_emplace(folder.root(), folder.lock(), std::string(slurm_ ? "submitting" : kRunningLocally), patience);
    if (create && StoredSettings::read(folder)) {
      throw Error(Cause::error, "another corpusmill has just started a run in {}. See its status",
                  folder.root().string());
    }
  }

  /// Makes the run known, so that `status` and `resubmit` see it even if it cannot start now.
  void enrol(const Target& target) {
    lock(top_, /*create=*/true);
    lock(target.folder, /*create=*/true);
    if (is_many() && !std::exchange(top_stored_, true)) stored_.write(top_);
    if (!StoredSettings::read(target.folder)) StoredSettings{target.settings}.write(target.folder);
  }

  void start_or_report(const Target& target) {
    try {
      start(target);
    } catch (const Error& error) {
      if (!is_many() || (follows_up_ && dynamic_cast<const SlurmUnavailable*>(&error) != nullptr)) throw;
      log("error: {}: {}", target.settings.text("language"), printable(error.what()));
      exit_status_ = 1;
      if (follows_up_) stop_waiting(target.folder);
    }
  }

  void start(const Target& target) {
    if (!dry_run_ && !follows_up_ && needs_downloads(target, arguments_.has("from"))) {
      check_settings(target.settings, target.folder);
      download_input(target.settings, target.folder.root());
    }
    Run planned = Run::plan(target.folder, target.settings);
    Permissions permissions{.force = arguments_.has("force")};
    if (arguments_.has("from")) permissions.redo_from = planned.graph.position_of(arguments_.value("from"), "--from");
    Situation now(std::move(planned), *queue_, /*local_run_active=*/false, permissions.redo_from);
    const Work work = remaining_work(now.run, now.assessment, now.status, now.ledger, *queue_);
    require_known_jobs(now, work);
    if (follows_up_ && !is_due_for_follow_up(now, work)) {
      stop_waiting(target.folder);
      return;
    }
    permissions.force = permissions.force || (follows_up_ && now.ledger.force);
    check_work(now.run, now.assessment, work, permissions);
    announce(now, work, is_many(), slurm_);

    room_->give_back(work.obsolete_elements);
    const size_t places = room_->next_share(work.stages_to_start());
    const std::vector<JobRequest> requests = stage_requests(now.run, work, now.ledger, places);
    descriptions_.push_back(describe_jobs(now.run, work, requests, slurm_));
    const bool fits = requests.empty() || places > 0;
    if (!fits && !is_many()) {
      throw Error(Cause::error,
                  "your {} queued jobs leave no room for {} more under site.max_queued_jobs. Try again later",
                  queue_->live_count(), requests.size());
    }
    if (!fits) log("{}: no room in the queue yet; a follow-up job will submit it", target.settings.text("language"));
    for (const JobRequest& request : requests) room_->take(fits ? request.job.elements : 0);
    if (dry_run_) return;

    enrol(target);
    const auto commit = [&] {
      slurm_for(now.run.settings).cancel(work.obsolete_jobs, /*only_pending=*/true);
      prepare_folder(now.run, now.assessment, work, permissions);
      now.ledger.retries_left =
          !follows_up_ ? target.settings.number("retries") : now.ledger.retries_left - (now.ledger.waiting ? 0 : 1);
      now.ledger.force = permissions.force;
      now.ledger.waiting = !fits;
    };
    if (slurm_ && fits && !requests.empty()) {
      // Under a limit, the new jobs need the places of those that they replace.
      if (stored_.settings.number("site.max_queued_jobs") > 0) {
        slurm_for(now.run.settings).cancel(work.obsolete_jobs, /*only_pending=*/true);
      }
      submit(now, requests, commit);
      return;
    }
    commit();
    // Once tasks run here, old Slurm jobs explain nothing.
    if (!slurm_) now.ledger.jobs.clear();
    now.ledger.write(now.run.folder);
    if (!slurm_) run_here(now, work);
  }

  void require_known_jobs(const Situation& now, const Work& work) const {
    if (!queue_->problem().empty() && !now.ledger.jobs.empty() && work.stages_to_start() > 0) {
      throw Error(Cause::error, "{}, so it is unknown which jobs are still there. Nothing was changed; try again later",
                  queue_->problem());
    }
    if (!slurm_ && work.has_live_jobs()) {
      throw Error(Cause::error,
                  "Slurm jobs are working in this folder. Wait for them, or first run: corpusmill cancel {}",
                  shell_word(now.run.folder.root().string()));
    }
  }

  void submit(Situation& now, const std::vector<JobRequest>& requests, const std::function<void()>& commit) {
    std::vector<Job> jobs;
    try {
      jobs = submit_all(now.run.folder, now.run.settings, requests, now.ledger, commit);
    } catch (const QueueFull& error) {
      // Unless some of our jobs are in the queue, there is nothing whose end could make room.
      if (!is_many() || (submitted_.empty() && queue_->live_count() == live_follow_ups(top_, *queue_).size())) throw;
      log("{}: a follow-up job will submit it. {}", now.run.settings.text("language"), error.what());
      commit();
      now.ledger.waiting = true;
      now.ledger.write(now.run.folder);
    }
    for (const Job& job : jobs) {
      if (format_ == "text") {
        fmt::println("submitted job {}: {}, {}", job.id, job.name, count_of(job.tasks.size(), "task"));
      }
    }
    std::fflush(stdout);
    if (!jobs.empty()) submitted_[now.run.folder.root()] = jobs.back().id;
  }

  void run_here(Situation& now, const Work& work) {
    const LocalOutcome outcome = run_locally(now.run, work);
    interrupted_ = outcome == LocalOutcome::interrupted;
    const std::string folder = now.run.folder.root().string();
    if (outcome != LocalOutcome::done) {
      exit_status_ = 1;
      log("what is done is kept. Continue with: corpusmill resubmit {}", shell_word(top_.root().string()));
    } else if (format_ == "text") {
      fmt::print("{}done: {}\n", totals_text(now.run, assess(now.run)), folder);
      std::fflush(stdout);
    }
  }

  const RunFolder& top_;
  const StoredSettings& stored_;
  const Arguments& arguments_;
  const std::string format_;
  const bool dry_run_;
  const bool follows_up_;
  const bool slurm_;
  std::map<fs::path, FolderLock> locks_;
  std::optional<QueueSnapshot> queue_;
  std::optional<QueueRoom> room_;
  std::vector<Json> descriptions_;
  /// For each run submitted just now, the last job.
  std::map<fs::path, std::string> submitted_;
  bool top_stored_ = false;
  bool interrupted_ = false;
  int exit_status_ = 0;
};

}  // namespace

int launch(const RunFolder& top, const StoredSettings& top_settings, const std::vector<Target>& targets,
           const Arguments& arguments) {
  return Launcher(top, top_settings, arguments).launch(targets);
}

}  // namespace corpusmill
