#include "backends/local_run.h"

#include <csignal>
#include <fstream>
#include <list>
#include <thread>

#include "base/file.h"
#include "base/host.h"
#include "base/log.h"
#include "base/progress_display.h"
#include "base/strings.h"
#include "contract/attempt.h"
#include "state/apply.h"
#include "state/programs.h"
#include "system/text.h"

namespace corpusmill {
namespace {

volatile std::sig_atomic_t interrupts = 0;

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(number, [](int) { interrupts = interrupts + 1; }) == SIG_IGN && number == SIGHUP) {
      std::signal(number, SIG_IGN);
    }
  }
}

class StageRunner {
 public:
  StageRunner(const Run& run, const StageWork& work, uint64_t cpus)
      : run_(run),
        work_(work),
        threads_(std::max(std::min(work.resources.cpus, cpus), cpus / work.tasks.size())),
        slots_(cpus / threads_),
        display_(work.stage->name) {
    environment_.insert(environment_.begin(), "CORPUSMILL_PROGRESS_SECONDS=0.25");
  }

  Outcome run() {
    for (int passed_on = 0; !running_.empty() || (interrupts == 0 && started_ < work_.tasks.size());) {
      while (interrupts == 0 && running_.size() < slots_ && started_ < work_.tasks.size()) start_next();
      if (passed_on < interrupts) {
        // The first lets the trainer save a checkpoint; the second does not wait for that.
        const int number = passed_on++ == 0 ? SIGTERM : SIGKILL;
        for (const Running& task : running_) task.child.signal(number);
      }
      if (running_.remove_if([this](Running& task) { return has_ended(task); }) > 0) continue;
      if (display_.is_due()) show_progress();
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    const bool all_done = done_ == work_.tasks.size();
    display_.finish(all_done ? fmt::format("done: {}", count_of(done_, "task"))
                             : fmt::format("{}: {} of {} done", interrupts > 0 ? "stopped" : "failed", done_,
                                           count_of(work_.tasks.size(), "task")));
    return all_done ? Outcome::done : interrupts > 0 ? Outcome::interrupted : Outcome::failed;
  }

 private:
  struct Running {
    Running(TaskId task, const Command& command, const fs::path& log, const Environment& environment)
        : id(std::move(task)),
          log_start(file_status(log).value_or(FileStatus{}).size),
          child(command, log, environment) {}
    TaskId id;
    uint64_t log_start;
    Child child;
  };

  void start_next() {
    const TaskId& id = work_.stage->tasks[work_.tasks[started_++]].id;
    const uint64_t ranks = work_.stage->traits->is_trainer ? work_.stage->ranks_per_node : 1;
    Command command = {program_of(*work_.stage, run_.settings), run_.folder.task(id), "--threads",
                       std::to_string(std::max<uint64_t>(threads_ / ranks, 1))};
    if (ranks > 1) command.insert(command.begin() + 1, {"--ranks", std::to_string(ranks)});
    running_.emplace_back(id, command, run_.folder.log(id), environment_);
  }

  bool has_ended(Running& task) {
    std::optional<int> status = task.child.poll();
    // MPICH's launcher exits with 0 when a signal has killed a rank.
    if (status == 0 && work_.stage->traits->is_trainer &&
        (file_status(run_.folder.attempt(task.id)) || !file_status(run_.folder.record(task.id)))) {
      status = 128 + SIGKILL;
    }
    if (status) pass_on_warnings(task);
    if (status == 0) {
      ++done_;
    } else if (status && interrupts == 0) {
      report_failure(task.id, *status);
    }
    return status.has_value();
  }

  void pass_on_warnings(const Running& task) const {
    constexpr size_t kMostShown = 5;
    std::ifstream lines(run_.folder.log(task.id));
    lines.seekg(static_cast<std::streamoff>(task.log_start));
    size_t warnings = 0;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("warning: ") && ++warnings <= kMostShown) say(line);
    }
    if (warnings > kMostShown) say(fmt::format("warning: there are more in {}", run_.folder.log(task.id).string()));
  }

  void report_failure(const TaskId& id, int status) {
    Attempt attempt = Attempt::read(run_.folder.attempt(id)).value_or(Attempt{});
    if (!attempt.cause) {
      attempt.cause = Cause::error;
      attempt.detail = status == 128 + SIGKILL ? "it was killed, perhaps for lack of memory"
                       : status > 128          ? fmt::format("it died of signal {}", status - 128)
                                               : tail_of(run_.folder.log(id), 1);
      // On a full disk, a worker can leave neither its note nor a line in its log.
      if (attempt.detail.starts_with("error: ")) attempt.detail.erase(0, 7);
      if (attempt.detail.empty()) attempt.detail = "it left no message; the disk may be full";
      attempt.write(run_.folder.attempt(id));
    }
    say(fmt::format("error: {} failed: {}\n  log: {}", id.label(), attempt.detail, run_.folder.log(id).string()));
  }

  void say(std::string_view message) const {
    display_.clear();
    log("{}", printable(message));
  }

  void show_progress() {
    auto progress = static_cast<double>(started_ - running_.size());
    std::string detail = fmt::format("{}/{} tasks", done_, work_.tasks.size());
    for (const Running& task : running_) {
      const Attempt attempt = Attempt::read(run_.folder.attempt(task.id)).value_or(Attempt{});
      progress += attempt.progress;
      if (work_.tasks.size() == 1) detail = printable(attempt.detail);
    }
    display_.show(progress / static_cast<double>(work_.tasks.size()), detail);
  }

  const Run& run_;
  const StageWork& work_;
  uint64_t threads_;
  uint64_t slots_;
  ProgressDisplay display_;
  Environment environment_ = current_environment();
  std::list<Running> running_;
  size_t started_ = 0;
  size_t done_ = 0;
};

}  // namespace

uint64_t local_cpus(const Settings& settings) {
  return settings.number("threads") > 0 ? settings.number("threads") : available_cpus();
}

Outcome run_locally(const Run& run, const Work& work) {
  catch_interrupts();
  const uint64_t cpus = local_cpus(run.settings);
  for (const StageWork& stage : work.stages) {
    if (stage.tasks.empty()) continue;
    const Outcome outcome = StageRunner(run, stage, cpus).run();
    if (outcome == Outcome::done) continue;
    sweep_temporaries(run, work);
    return outcome;
  }
  return Outcome::done;
}

}  // namespace corpusmill
