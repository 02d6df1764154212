#pragma once

#include <chrono>
#include <mutex>

#include "base/atomic_file.h"
#include "contract/claims.h"
#include "base/log.h"
#include "contract/record.h"
#include "contract/run_folder.h"

namespace corpusmill {

/// A task being run: what a stage reads from and reports to. Its methods may be called from any thread.
class Worker {
 public:
  /// Checks that the task's sources are unchanged and that its inputs are recorded and whole.
  Worker(RunFolder folder, Task task, unsigned threads);

  const Task& task() const { return task_; }
  const RunFolder& folder() const { return folder_; }
  const Fingerprint& fingerprint() const { return record_.fingerprint; }
  unsigned threads() const { return threads_; }

  template <typename T>
  T setting(std::string_view key) const {
    return task_.settings.at(key).get<T>();
  }
  template <typename T>
  T option(std::string_view key) const {
    return task_.options.at(key).get<T>();
  }

  /// The full paths of the inputs, or of the outputs, whose file names start with `prefix`, in the task's order.
  std::vector<fs::path> inputs(std::string_view prefix = "") const;
  std::vector<fs::path> outputs(std::string_view prefix = "") const;

  /// What the producer of one of `inputs()` recorded about it.
  const RecordedOutput& input(const fs::path& path) const { return recorded_inputs_.at(path); }

  /// Reads one of `inputs()`, for `use` if that is given, and throws DamagedFile unless its checksum is the recorded
  /// one.
  void check_input(const fs::path& path, const std::function<void(std::string_view)>& use = {}) const;

  /// A manifest is what a task tells later stages of its work, as its first output.
  Json read_manifest(const fs::path& input) const;
  void write_manifest(Json manifest, uint64_t documents = 0);

  /// Must precede writing an output that the plan could not name. Returns its full path.
  fs::path claim(const std::string& output);
  void add_output(const WrittenFile& file, uint64_t documents = 0);
  void add_count(const std::string& name, uint64_t amount);
  void set_lengths(std::vector<uint64_t> lengths) { record_.lengths = std::move(lengths); }
  void report_progress(double fraction, std::string detail = "");

  /// True if a record shows that these very outputs were made from these very inputs.
  bool already_done() const;
  void begin();
  void write_record();

 private:
  RunFolder folder_;
  Task task_;
  unsigned threads_;
  std::map<fs::path, RecordedOutput> recorded_inputs_;
  std::mutex mutex_;
  Claims claims_;
  Record record_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point reported_ = started_;
  std::chrono::duration<double> report_interval_;
};

/// For a program with several stages: runs the one that the task's `writes` option names.
std::function<void(Worker&)> by_output(std::map<std::string, void (*)(Worker&)> stages);

/// Of the processes that share one task, only the leader keeps its record.
enum class Role : uint8_t { leader, follower };

/// A worker's `main`: `WORKER TASK_FILE [--threads N]`. Runs `stage`, then writes the record or notes the failure.
/// With `WORKER --ask JSON` it prints `answer(JSON)`: that is how the planner learns what only a worker can read.
int worker_main(int argc, char** argv, const std::function<void(Worker&)>& stage,
                const std::function<Json(const Json&)>& answer = {}, Role role = Role::leader);

}  // namespace corpusmill
