#include "backends/job_request.h"

#include <fmt/ranges.h>

#include <numeric>

#include "backends/job_script.h"
#include "contract/train_bert.h"
#include "settings/duration.h"
#include "system/installation.h"

namespace corpusmill {
namespace {

Job new_job(const RunFolder& folder, const Settings& settings, const JobLedger& ledger, std::string_view stage) {
  std::string label = settings.text("language").substr(0, 40);
  std::ranges::replace_if(label, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  Job job;
  job.name = fmt::format("{}-{}-{}", label.empty() ? "corpusmill" : label, stage, ledger.next_tag(folder));
  job.folder = folder.root();
  job.stage = stage;
  job.site = site_digest(settings);
  return job;
}

/// Slurm expands % in a log's path, unless the path has a backslash, which it takes as an escape.
std::string log_pattern(const RunFolder& folder, const Job& job) {
  const std::string start = (folder.logs() / "slurm" / job.name).string();
  const bool expands = start.find('\\') == std::string::npos;
  std::string pattern;
  for (const char letter : start) pattern.append(letter == (expands ? '%' : '\\') ? 2 : 1, letter);
  return pattern + (expands && job.is_array() ? ".%a.log" : ".log");
}

}  // namespace

Command JobRequest::sbatch(const RunFolder& folder, const Settings& settings, const std::string& after_id) const {
  const Resources& resources = job.resources;
  Command command = {"sbatch", "--parsable", "--job-name=" + job.name};
  if (after.empty()) command.emplace_back("--hold");
  const auto add = [&command](std::string_view option, const auto& value, bool wanted = true) {
    if (wanted) command.push_back(fmt::format("--{}={}", option, value));
  };
  std::vector<std::string> succeeding = must_succeed;
  if (!after.empty()) succeeding.insert(succeeding.begin(), after_id);
  std::vector<std::string> conditions;
  if (!succeeding.empty()) conditions.push_back(fmt::format("afterok:{}", fmt::join(succeeding, ":")));
  if (!must_end.empty()) conditions.push_back(fmt::format("afterany:{}", fmt::join(must_end, ":")));
  if (!one_must_end.empty()) conditions.push_back(fmt::format("afterany:{}", fmt::join(one_must_end, "?afterany:")));

  add("array", fmt::format("0-{}", job.elements - 1), job.is_array());
  add("dependency", fmt::to_string(fmt::join(conditions, ",")), !conditions.empty());
  add("kill-on-invalid-dep", "yes");
  add("nodes", resources.nodes);
  add("ntasks-per-node", stage != nullptr ? stage->ranks_per_node : 1);
  add("cpus-per-task", resources.cpus);
  add("gpus-per-node", resources.gpus, resources.gpus > 0);
  const bool has_own_memory =
      std::ranges::any_of(resources.sbatch_options, [](const auto& option) { return option.starts_with("--mem-per"); });
  add("mem", fmt::format("{}M", resources.memory_mb), !has_own_memory);
  add("time", time_text(job.time_limit));
  if (stage != nullptr && stage->traits->is_trainer) {
    const auto launch = settings.as<RankLaunch>();
    const uint64_t seconds = std::min(launch.warning_seconds, job.time_limit * 30);
    add("signal", fmt::format("{}@{}", launch.warning_signal, seconds), seconds > 0);
    command.emplace_back("--requeue");
  }
  add("account", resources.account, !resources.account.empty());
  add("partition", resources.partition, !resources.partition.empty());
  add("qos", resources.qos, !resources.qos.empty());
  const std::string mail_user = settings.text("site.mail_user");
  add("mail-user", mail_user, !mail_user.empty());
  add("mail-type", ends_run ? "END,FAIL" : "FAIL", !mail_user.empty());
  add("chdir", folder.root().string());
  add("output", log_pattern(folder, job));
  add("open-mode", "append");
  command.insert(command.end(), resources.sbatch_options.begin(), resources.sbatch_options.end());
  command.push_back(script_path(folder).string());
  return command;
}

std::vector<size_t> fit_elements(std::vector<size_t> wanted, size_t room) {
  for (size_t total = std::accumulate(wanted.begin(), wanted.end(), size_t{0}); total > std::max(room, wanted.size());
       --total) {
    --*std::ranges::max_element(wanted);
  }
  return wanted;
}

std::vector<JobRequest> stage_requests(const Run& run, const Work& work, const JobLedger& ledger, size_t room) {
  std::vector<size_t> wanted;
  for (const StageWork& stage : work.stages) {
    if (!stage.tasks.empty()) {
      wanted.push_back(std::min<size_t>(stage.tasks.size(), run.settings.number("site.max_array_size")));
    }
  }
  const std::vector<size_t> elements = fit_elements(wanted, room);
  const uint64_t max_minutes = parse_minutes(run.settings.text("site.max_time")).value_or(0);

  std::vector<JobRequest> requests;
  JobRequest next;
  for (const StageWork& stage : work.stages) {
    if (!stage.tasks.empty()) {
      Job& job = next.job = new_job(run.folder, run.settings, ledger, stage.stage->name);
      job.tasks = stage.tasks;
      job.elements = elements[requests.size()];
      job.asked = stage.stage->resources;
      job.resources = stage.resources;
      const uint64_t tasks_each = (job.tasks.size() + job.elements - 1) / job.elements;
      job.time_limit = std::max(job.resources.minutes, std::min(job.resources.minutes * tasks_each, max_minutes));
      next.script = render_task_script(run.folder, run.settings, job, *stage.stage);
      next.stage = stage.stage;
      next.ends_run = requests.size() + 1 == elements.size();
      requests.push_back(std::exchange(next, {}));
      next.after = requests.back().job.name;
    }
    next.must_succeed.insert(next.must_succeed.end(), stage.must_succeed.begin(), stage.must_succeed.end());
    next.must_end.insert(next.must_end.end(), stage.must_end.begin(), stage.must_end.end());
  }
  return requests;
}

JobRequest command_request(const RunFolder& folder, const Settings& settings, const JobLedger& ledger,
                           std::string_view stage, const Resources& resources, const Command& arguments) {
  JobRequest request;
  request.job = new_job(folder, settings, ledger, stage);
  request.job.asked = request.job.resources = resources;
  request.job.time_limit = resources.minutes;
  Command command = {own_program().string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  request.script = render_command_script(folder, settings, request.job, command);
  return request;
}

}  // namespace corpusmill
