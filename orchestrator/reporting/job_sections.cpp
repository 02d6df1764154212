#include <fmt/chrono.h>

#include "base/strings.h"
#include "reporting/sections.h"
#include "reporting/totals.h"
#include "settings/duration.h"
#include "state/job_ledger.h"

namespace corpusmill {
namespace {

std::string seconds_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

uint64_t rounded_up(double amount, uint64_t unit) { return (static_cast<uint64_t>(amount) / unit + 1) * unit; }

/// The most that any of a stage's tasks took.
struct Use {
  double seconds = 0;
  /// On the CPUs that the stage asks for, if it ran on more.
  double scaled_seconds = 0;
  uint64_t memory_mb = 0;
  double busy_seconds = 0;
  double held_seconds = 0;
};

Use use_of(const std::vector<const Record*>& records, const Resources& asked) {
  Use use;
  for (const Record* record : records) {
    use.seconds = std::max(use.seconds, record->seconds);
    use.scaled_seconds = std::max(use.scaled_seconds,
                                  record->seconds * std::max(1.0, record->threads / static_cast<double>(asked.cpus)));
    use.memory_mb = std::max(use.memory_mb, record->peak_memory_mb);
    use.busy_seconds += record->cpu_seconds;
    use.held_seconds += record->seconds * record->threads;
  }
  return use;
}

bool failed_of(const Json& stage, Cause cause) {
  return std::ranges::any_of(stage.at("failures"),
                             [cause](const Json& failure) { return failure.at("cause") == name_of(cause); });
}

}  // namespace

Json timeline_section(const Run& run, const Assessment& assessment) {
  double start = INFINITY;
  double end = 0;
  for (const std::vector<Verdict>& verdicts : assessment) {
    for (const Record* record : finished_records(verdicts)) {
      start = std::min(start, record->started);
      end = std::max(end, record->started + record->seconds);
    }
  }
  if (end == 0) return nullptr;
  Json lanes = Json::array();
  for (size_t position = 0; position < assessment.size(); ++position) {
    const std::vector<const Record*> records = finished_records(assessment[position]);
    constexpr size_t kMostBars = 12;
    const size_t step = std::max<size_t>((records.size() + kMostBars - 1) / kMostBars, 1);
    Json bars = Json::array();
    for (size_t first = 0; first < records.size(); first += step) {
      double from = end;
      double to = start;
      for (const Record* record : std::span(records).subspan(first, std::min(step, records.size() - first))) {
        from = std::min(from, record->started);
        to = std::max(to, record->started + record->seconds);
      }
      bars.push_back({{"left", percent(from - start, end - start)},
                      {"width", percent(to - from, end - start)},
                      {"title", fmt::format("{}: {}", count_of(std::min(step, records.size() - first), "task"),
                                            seconds_text(to - from))}});
    }
    lanes.push_back({{"stage", run.graph.stages[position].name}, {"bars", bars}});
  }
  return {{"lanes", lanes},
          {"start", fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(static_cast<time_t>(start)))},
          {"span", seconds_text(end - start)}};
}

Json resources_section(const Run& run, const Assessment& assessment, const Json& stages) {
  const JobLedger ledger = JobLedger::read(run.folder);
  Json rows = Json::array();
  std::map<std::string, uint64_t> minutes;
  std::map<std::string, uint64_t> memory_mb;
  for (size_t position = 0; position < std::min(assessment.size(), stages.size()); ++position) {
    const Stage& stage = run.graph.stages[position];
    Resources asked = stage.resources;
    for (const Job& job : ledger.jobs) {
      if (job.stage == stage.name) asked = job.resources;
    }
    const std::vector<const Record*> records = finished_records(assessment[position]);
    const Use use = use_of(records, asked);
    rows.push_back({{"stage", stage.name},
                    {"ran", !records.empty()},
                    {"cpus", asked.cpus},
                    {"busy", std::round(percent(use.busy_seconds, use.held_seconds))},
                    {"time", seconds_text(use.seconds)},
                    {"time_asked", time_text(asked.minutes)},
                    {"time_share", percent(use.seconds, 60 * asked.minutes)},
                    {"memory", use.memory_mb},
                    {"memory_asked", asked.memory_mb},
                    {"memory_share", percent(use.memory_mb, asked.memory_mb)}});
    const auto suggest = [&stage](std::map<std::string, uint64_t>& limits, uint64_t limit) {
      uint64_t& known = limits[stage.resources.name];
      known = std::max(known, limit);
    };
    // A trainer's record covers only its first process and last job, and a command's not its children.
    if (records.size() == stage.tasks.size() && !stage.traits->is_trainer && !stage.traits->is_users_program) {
      suggest(minutes, rounded_up(2 * use.scaled_seconds / 60, 10));
      suggest(memory_mb, rounded_up(1.5 * static_cast<double>(use.memory_mb), 500));
    }
    if (failed_of(stages[position], Cause::timeout)) suggest(minutes, 2 * asked.minutes);
    if (failed_of(stages[position], Cause::out_of_memory)) suggest(memory_mb, 2 * asked.memory_mb);
  }
  Json suggested = Json::object();
  for (const auto& [name, limit] : minutes) suggested[fmt::format("resources.{}.time", name)] = time_text(limit);
  for (const auto& [name, limit] : memory_mb) suggested[fmt::format("resources.{}.memory_mb", name)] = limit;
  return {{"rows", rows}, {"suggested", suggested.empty() ? "" : suggested.dump(2)}};
}

}  // namespace corpusmill
