#include "commands/launch.h"

#include "backends/graph_printer.h"
#include "backends/local_backend.h"
#include "backends/queue_room.h"
#include "backends/slurm_backend.h"
#include "commands/announce.h"
#include "commands/status_report.h"
#include "state/preparation.h"
#include "state/situation.h"
#include "system/text.h"
#include "task/cpus.h"
#include "task/folder_lock.h"
#include "task/log.h"

namespace corpusmill {
namespace {

bool chooses_slurm(const Settings& settings, bool dry_run) {
  const std::string backend = settings.text("backend");
  if (backend == "slurm" && !dry_run && !Slurm::is_installed()) {
    throw Error(Cause::usage, "--backend slurm needs sbatch on PATH. Use --backend local to run on this machine");
  }
  const bool slurm = backend == "slurm" || (backend == "auto" && Slurm::is_installed());
  const uint64_t cpus = settings.number("threads") > 0 ? settings.number("threads") : available_cpus();
  log("backend: {}{}", slurm ? "slurm" : fmt::format("local, {}", count_of(cpus, "CPU")),
      backend != "auto" ? ""
      : slurm           ? " (sbatch was found)"
                        : " (no sbatch was found)");
  return slurm;
}

/// Whether the follow-up job should submit this run now.
bool is_due(const Situation& now, const Work& work) {
  if (now.ledger.waiting) return true;
  const auto is_hopeless = [](const TaskStatus& task) {
    return task.state == State::failed &&
           (task.cause == Cause::bad_input || task.cause == Cause::usage || task.cause == Cause::diverged);
  };
  return now.ledger.retries_left > 0 && !work.has_live_jobs() &&
         std::ranges::none_of(now.status, [&](const auto& stage) { return std::ranges::any_of(stage, is_hopeless); });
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
    std::vector<RunFolder> folders = {top_};
    for (const Target& target : targets) folders.push_back(target.folder);
    // A folder that does not exist yet is locked only once its run is known to be sound, so a mistake leaves nothing.
    for (const RunFolder& folder : folders) lock(folder, /*create=*/false);
    const size_t limit = slurm_ ? stored_.settings.number("site.max_queued_jobs") : 0;
    queue_.emplace(stored_.settings, folders, /*always=*/limit > 0);
    // A follow-up job holds a place while it submits the next.
    const bool may_follow_up = is_many() || stored_.settings.number("retries") > 0;
    room_.emplace(limit, queue_->live_count() - live_follow_ups().size(), may_follow_up ? 2 : 0, targets.size());

    for (auto target = targets.begin(); target != targets.end() && !interrupted_; ++target) start_or_report(*target);
    if (!dry_run_ && slurm_) renew_follow_up();
    if (!descriptions_.empty() && (dry_run_ || format_ != "text"))
      fmt::print("{}", print_graphs(descriptions_, format_, is_many()));
    locks_.clear();
    if (dry_run_ || follows_up_) return exit_status_;
    if (slurm_ && arguments_.has("wait") && (exit_status_ == 0 || is_many())) {
      return std::max(exit_status_, wait_for_jobs(top_, format_ == "text" ? stdout : stderr));
    }
    if (slurm_ && submitted_) log("follow it with: corpusmill status {}", shell_word(top_.root().string()));
    return exit_status_;
  }

 private:
  bool is_many() const { return !stored_.languages.empty(); }

  void lock(const RunFolder& folder, bool create) {
    if (dry_run_ || locks_.contains(folder.root()) || (!create && !fs::exists(folder.state()))) return;
    const std::chrono::seconds patience(is_running_locally(folder) ? 0 : follows_up_ ? 600 : 20);
    locks_.try_emplace(folder.root(), lock_path(folder), std::string(slurm_ ? "submitting" : kRunningLocally),
                       patience);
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
      if (!is_many()) throw;
      log("error: {}: {}", target.settings.text("language"), printable(error.what()));
      exit_status_ = 1;
      if (!dry_run_ && (locks_.contains(target.folder.root()) || !fs::exists(target.folder.state()))) enrol(target);
    }
  }

  void start(const Target& target) {
    Run planned = Run::plan(target.folder, target.settings);
    Permissions permissions{.force = arguments_.has("force")};
    if (arguments_.has("from")) permissions.redo_from = planned.graph.position_of(arguments_.value("from"), "--from");
    Situation now(std::move(planned), *queue_, /*local_run_active=*/false, permissions.redo_from);
    const Work work = remaining_work(now.run, now.assessment, now.status, now.ledger, *queue_);
    require_known_jobs(now, work);
    if (follows_up_ && (work.stages_to_start() == 0 || !is_due(now, work))) {
      watch_live_jobs(now.ledger);
      return;
    }
    permissions.force = permissions.force || (follows_up_ && now.ledger.force);
    check_work(now.run, now.assessment, work, permissions);
    announce(now, work, is_many());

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
    slurm_for(now.run.settings).cancel(work.obsolete_jobs, /*only_pending=*/true);
    prepare_folder(now.run, now.assessment, work, permissions);
    now.ledger.retries_left =
        !follows_up_ ? target.settings.number("retries") : now.ledger.retries_left - (now.ledger.waiting ? 0 : 1);
    now.ledger.force = permissions.force;
    now.ledger.waiting = !fits;
    slurm_ ? submit(now, fits ? requests : std::vector<JobRequest>()) : run_here(now, work);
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

  void submit(Situation& now, const std::vector<JobRequest>& requests) {
    std::vector<Job> jobs;
    try {
      if (!requests.empty()) jobs = submit_all(now.run.folder, now.run.settings, requests, now.ledger);
    } catch (const QueueFull& error) {
      // Unless some of our jobs are in the queue, there is nothing whose end could make room.
      if (!is_many() || (watched_.empty() && queue_->live_count() == live_follow_ups().size())) throw;
      log("{}: a follow-up job will submit it. {}", now.run.settings.text("language"), error.what());
      now.ledger.waiting = true;
    }
    now.ledger.write(now.run.folder);
    for (const Job& job : jobs) {
      if (format_ == "text")
        fmt::println("submitted job {}: {}, {}", job.id, job.name, count_of(job.tasks.size(), "task"));
    }
    std::fflush(stdout);
    submitted_ = submitted_ || !jobs.empty();
    watch_live_jobs(now.ledger, jobs.empty() ? "" : jobs.back().id);
  }

  void run_here(Situation& now, const Work& work) {
    // From here on, old Slurm jobs explain nothing.
    now.ledger.jobs.clear();
    now.ledger.write(now.run.folder);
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

  /// Notes the job whose end is the end of this run's chain, and whether the run needs a follow-up.
  void watch_live_jobs(const JobLedger& ledger, std::string last = "") {
    for (auto job = ledger.jobs.rbegin(); job != ledger.jobs.rend() && last.empty(); ++job) {
      if (!job->tasks.empty() && job->released && !queue_->live(*job).empty()) last = job->id;
    }
    if (!last.empty()) watched_.push_back(last);
    needs_follow_up_ = needs_follow_up_ || ledger.waiting || (!last.empty() && ledger.retries_left > 0);
  }

  std::vector<std::string> live_follow_ups() const {
    std::vector<std::string> ids;
    for (const Job& job : JobLedger::read(top_).jobs) {
      if (job.stage != kFollowUp) continue;
      for (const QueueEntry* entry : queue_->live(job)) ids.push_back(entry->id);
    }
    return ids;
  }

  void renew_follow_up() {
    slurm_for(stored_.settings).cancel(live_follow_ups(), /*only_pending=*/true);
    if (!needs_follow_up_) return;
    JobLedger ledger = JobLedger::read(top_);
    Resources resources = Resources::of("helper", stored_.settings);
    // With none of our jobs to wait for, the queue is full of the user's other work.
    if (watched_.empty()) resources.sbatch_options.emplace_back("--begin=now+5minutes");
    JobRequest request =
        command_request(top_, stored_.settings, ledger, kFollowUp, resources, {"resubmit", top_.root(), "--follow-up"});
    request.one_must_end = watched_;
    const Job job = submit_all(top_, stored_.settings, {request}, ledger).front();
    if (format_ == "text") fmt::println("submitted job {}: {}", job.id, job.name);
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
  std::vector<std::string> watched_;
  bool top_stored_ = false;
  bool needs_follow_up_ = false;
  bool submitted_ = false;
  bool interrupted_ = false;
  int exit_status_ = 0;
};

}  // namespace

int launch(const RunFolder& top, const StoredSettings& top_settings, const std::vector<Target>& targets,
           const Arguments& arguments) {
  return Launcher(top, top_settings, arguments).launch(targets);
}

}  // namespace corpusmill
