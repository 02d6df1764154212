#include "runtime/worker.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <set>
#include <span>

#include "contract/attempt.h"
#include "base/host.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

constexpr uint64_t kMostThreads = 65536;

void check_sources(const Task& task) {
  for (const Source& source : task.sources) {
    const auto status = file_status(source.path);
    if (!status) {
      throw Error(Cause::missing_input, "{} does not exist on {}. Compute nodes must see the input at the same path",
                  source.path, host_name());
    }
    if (status->size != source.size || status->modified_ns != source.modified_ns) {
      throw Error(Cause::missing_input, "{} has changed since the run was planned. Resubmit to plan again",
                  source.path);
    }
  }
}

bool has_recorded_size(const RunFolder& folder, const RecordedOutput& output) {
  const auto status = file_status(folder.root() / output.path);
  return status && status->size == output.size;
}

std::string check_inputs(const RunFolder& folder, const Task& task, std::map<fs::path, RecordedOutput>& recorded) {
  std::map<TaskId, std::optional<Record>> records;
  const RecordLookup record_of = [&](const TaskId& id) {
    const auto [entry, added] = records.try_emplace(id);
    std::optional<Record>& record = entry->second;
    if (added) record = Record::read(folder.record(id));
    return record ? &*record : nullptr;
  };
  for (const Input& input : task.inputs) {
    const Record* record = record_of(input.producer);
    const RecordedOutput* output = record != nullptr ? record->find(input.path) : nullptr;
    if (output == nullptr || !has_recorded_size(folder, *output)) {
      throw Error(Cause::missing_input, "{} is missing or incomplete: {} must write it first. Resubmit the run",
                  input.path, input.producer.label());
    }
    recorded[folder.root() / input.path] = *output;
  }
  return inputs_digest(task, record_of).value_or("");
}

bool name_starts_with(std::string_view path, std::string_view prefix) {
  return path.substr(path.rfind('/') + 1).starts_with(prefix);
}

/// A damaged file of our own is not the user's bad input: have its producer run again.
Error blame_producer(const RunFolder& folder, const Task& task, const DamagedFile& damage) {
  for (const Input& input : task.inputs) {
    if (folder.root() / input.path != damage.path()) continue;
    folder.mark_for_redo(input.producer, fmt::format("{} is damaged", input.path));
    return {Cause::missing_input, "{}: {}. Resubmit the run to write it again", input.path, damage.problem()};
  }
  return damage;
}

void run_task(const RunFolder& folder, const Task& task, unsigned threads, const std::function<void(Worker&)>& stage,
              Role role) {
  Worker worker(folder, task, threads);
  if (worker.already_done()) {
    log("{} is already done", task.id.label());
    fs::remove(folder.attempt(task.id));
    return;
  }
  if (role == Role::leader) worker.begin();
  try {
    stage(worker);
  } catch (const DamagedFile& damage) {
    throw blame_producer(folder, task, damage);
  }
  if (role == Role::leader) worker.write_record();
}

}  // namespace

Worker::Worker(RunFolder folder, Task task, unsigned threads)
    : folder_(std::move(folder)),
      task_(std::move(task)),
      threads_(threads),
      claims_(folder_, task_.id),
      report_interval_(10) {
  check_sources(task_);
  record_.fingerprint = Fingerprint::planned(task_);
  record_.fingerprint.inputs = check_inputs(folder_, task_, recorded_inputs_);
  // Thousands of tasks on a shared file system must report rarely; one terminal wants it often.
  if (const char* seconds = std::getenv("CORPUSMILL_PROGRESS_SECONDS")) {
    report_interval_ = std::chrono::duration<double>(std::strtod(seconds, nullptr));
  }
}

std::vector<fs::path> Worker::inputs(std::string_view prefix) const {
  std::vector<fs::path> paths;
  for (const Input& input : task_.inputs) {
    if (name_starts_with(input.path, prefix)) paths.push_back(folder_.root() / input.path);
  }
  return paths;
}

std::vector<fs::path> Worker::outputs(std::string_view prefix) const {
  std::vector<fs::path> paths;
  for (const std::string& output : task_.outputs) {
    if (name_starts_with(output, prefix)) paths.push_back(folder_.root() / output);
  }
  return paths;
}

void Worker::check_input(const fs::path& path, const std::function<void(std::string_view)>& use) const {
  Checksum checksum;
  File::open(path).for_each_block([&](std::string_view block) {
    checksum.add(block);
    if (use) use(block);
  });
  if (checksum.hex() != input(path).checksum) throw DamagedFile(path, "its checksum differs from the recorded one");
}

Json Worker::read_manifest(const fs::path& input) const {
  std::string text;
  check_input(input, [&text](std::string_view block) { text += block; });
  return Json::parse(text);
}

void Worker::write_manifest(Json manifest, uint64_t documents) {
  manifest["format"] = kFormatVersion;
  add_output(write_file(outputs().front(), to_text(manifest)), documents);
}

fs::path Worker::claim(const std::string& output) {
  const std::scoped_lock lock(mutex_);
  claims_.add(output);
  return folder_.root() / output;
}

void Worker::add_output(const WrittenFile& file, uint64_t documents) {
  const std::scoped_lock lock(mutex_);
  record_.outputs.push_back(
      {file.path.lexically_relative(folder_.root()).string(), file.size, file.checksum, file.content, documents});
}

void Worker::add_count(const std::string& name, uint64_t amount) {
  const std::scoped_lock lock(mutex_);
  record_.counts[name] += amount;
}

void Worker::report_progress(double fraction, std::string detail) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - reported_ < report_interval_) return;
  reported_ = now;
  Attempt{.progress = fraction, .detail = std::move(detail), .cause = {}}.write(folder_.attempt(task_.id));
}

bool Worker::already_done() const {
  const auto record = Record::read(folder_.record(task_.id));
  return record && record->fingerprint == record_.fingerprint && !file_status(folder_.redo_mark(task_.id)) &&
         std::ranges::all_of(record->outputs, [&](const auto& output) { return has_recorded_size(folder_, output); });
}

void Worker::begin() {
  log("{} starts on {} with {}", task_.id.label(), host_name(), count_of(threads_, "thread"));
  // A repair writes the same data again, so its record stays true for later stages. Any other must go first.
  const auto record = Record::read(folder_.record(task_.id));
  if (record && record->fingerprint != record_.fingerprint) {
    fs::remove(folder_.record(task_.id));
    sync_directory(folder_.record(task_.id).parent_path());
  }
  Attempt{}.write(folder_.attempt(task_.id));
}

void Worker::write_record() {
  check_sources(task_);
  std::ranges::sort(record_.outputs, {}, &RecordedOutput::path);
  for (const std::string& output : task_.outputs) {
    if (record_.find(output) == nullptr) throw Error(Cause::error, "{} did not write {}", task_.id.label(), output);
  }
  std::set<fs::path> directories;
  for (const RecordedOutput& output : record_.outputs) directories.insert((folder_.root() / output.path).parent_path());
  for (const fs::path& directory : directories) sync_directory(directory);

  record_.threads = threads_;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  record_.peak_memory_mb = static_cast<uint64_t>(usage.ru_maxrss) / 1024;
  record_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  record_.started =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count() - record_.seconds;
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    record_.cpu_seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  record_.write(folder_.record(task_.id));
  fs::remove(folder_.redo_mark(task_.id));
  fs::remove(folder_.attempt(task_.id));
  log("{} is done in {:.1f} s with {} MB: {}", task_.id.label(), record_.seconds, record_.peak_memory_mb,
      Json(record_.counts).dump());
}

std::function<void(Worker&)> by_output(std::map<std::string, void (*)(Worker&)> stages) {
  return [stages = std::move(stages)](Worker& worker) {
    const auto stage = stages.find(worker.task().options.value("writes", ""));
    if (stage == stages.end()) throw Error(Cause::usage, "{} is a task for another program", worker.task().id.label());
    stage->second(worker);
  };
}

int worker_main(int argc, char** argv, const std::function<void(Worker&)>& stage,
                const std::function<Json(const Json&)>& answer, Role role) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  // Past a file size limit, fail with an error instead of dying silently.
  std::signal(SIGXFSZ, SIG_IGN);
  const bool is_asked = answer && arguments.size() == 2 && arguments[0] == "--ask";
  std::optional<fs::path> attempt;
  const auto fail = [&](const Error& error) {
    if (is_asked) {
      fmt::println("{}", to_text({{"error", error.what()}}));
    } else {
      log("error: {}", error.what());
    }
    if (attempt) Attempt{.progress = 0, .detail = error.what(), .cause = error.cause()}.write(*attempt);
    return error.exit_status();
  };
  try {
    if (is_asked) {
      fmt::println("{}", to_text(answer(Json::parse(arguments[1]))));
      return 0;
    }
    const bool has_threads = arguments.size() == 3 && arguments[1] == "--threads";
    const uint64_t threads = has_threads ? parse_whole(arguments[2]).value_or(0) : available_cpus();
    if ((arguments.size() != 1 && !has_threads) || threads < 1 || threads > kMostThreads ||
        arguments[0].starts_with('-')) {
      throw Error(Cause::usage, "usage: {} DIR/.corpusmill/tasks/STAGE/TASK.json [--threads N]", argv[0]);
    }
    const auto state = read_state(arguments[0]);
    if (!state || !state->contains("id")) throw Error(Cause::usage, "{} is not a task file", arguments[0]);
    const Task task = task_from_json(*state);
    const RunFolder folder = RunFolder::around(arguments[0]);
    attempt = folder.attempt(task.id);
    run_task(folder, task, static_cast<unsigned>(threads), stage, role);
    return 0;
  } catch (const Error& error) {
    return fail(error);
  } catch (const std::bad_alloc&) {
    return fail({Cause::out_of_memory, "out of memory"});
  } catch (const std::exception& error) {
    return fail({Cause::error, "{}", error.what()});
  }
}

}  // namespace corpusmill
