#include "plan/curation.h"

#include "base/checksum.h"
#include "contract/curate.h"

namespace corpusmill {
namespace {

/// Each task of `match` reads a range from every task before it.
constexpr uint64_t kMostKeyRanges = 64;

/// The settings for deduplication, of which none is noted as used unless it is on.
Curate deduplicating(Plan& plan) {
  Curate task;
  plan.choose(task.near);
  if (task.near.enabled) {
    plan.use(kSeedSetting.key);
  } else {
    task.near = {};
  }
  task.keys_whole_texts = plan.settings().flag("shuffle.dedup");
  if (task.has_keys()) plan.choose(task.memory);
  return task;
}

/// Returns the list of duplicates.
RunFile find_duplicates(Plan& plan, const std::vector<Curate>& curated) {
  MatchKeys first;
  first.ranges = std::min((curated.size() + 1) / 2, kMostKeyRanges);
  first.memory = curated.front().memory;
  for (const Curate& task : curated) first.keys.push_back(task.keys);
  std::vector tasks(first.ranges, first);
  for (size_t index = 0; index < tasks.size(); ++index) tasks[index].links = part_file("links", index, "bin");
  raise_memory(plan.add_stage(tasks), first.memory.task_memory_mb());

  // It is not among the parts, which users delete, since `why` reads it.
  JoinClusters clusters{first.memory, {}, {".corpusmill/duplicates.bin"}};
  for (const MatchKeys& task : tasks) clusters.links.push_back(task.links);
  raise_memory(plan.add_single_task(clusters), first.memory.task_memory_mb());
  plan.graph().exhibits.duplicates = clusters.duplicates;
  return clusters.duplicates;
}

void check_required_fields(Plan& plan, const std::vector<Curate>& curated) {
  CheckFields check{{}, part_file("fields", 0, "json")};
  for (const Curate& task : curated) check.unmet.push_back(task.unmet);
  plan.add_single_task(check);
}

}  // namespace

bool curates(const Plan& plan) {
  const Settings& settings = plan.settings();
  const auto filters = settings.as<Filters>();
  // The shuffle can drop copies by itself, but only of the text that it writes.
  return filters.has(FilterPhase::curation) || settings.as<MinHashing>().enabled ||
         settings.as<DropKeeping>().keeps_all ||
         (settings.flag("shuffle.dedup") && (!shuffles(plan) || filters.has(FilterPhase::masking)));
}

void give_files(Plan& plan, Filters& filters) {
  filters.language = plan.settings().text("language");
  if (std::get<KeepLanguages>(filters.all).is_on()) plan.use(kFilterConfigSetting.key);
  filters.files = plan.survey().filter_files.files;
  if (filters.files.empty()) return;
  Checksum digest;
  for (const auto& [setting, files] : filters.files) {
    digest.add_field(setting);
    for (const Source& file : files) digest.add_field(fmt::format("{} {} {}", file.name, file.size, file.modified_ns));
  }
  filters.files_digest = digest.hex();
}

Documents curate(Plan& plan, Documents documents) {
  number_files(documents);
  const Filters filters = documents.tasks.front().filters;
  const auto dropped = plan.chosen<DropKeeping>();
  std::vector tasks(documents.tasks.size(), deduplicating(plan));
  for (size_t index = 0; index < tasks.size(); ++index) {
    Curate& task = tasks[index];
    task.documents = std::move(documents.tasks[index]);
    task.documents.filters =
        filters.only({FilterPhase::records, FilterPhase::curation, FilterPhase::text, FilterPhase::sampling});
    task.documents.dropped = dropped;
    task.curated = part_file("curated", index, "bin");
    if (task.has_keys()) task.keys = part_file("keys", index, "bin");
    if (filters.has_requirements()) task.unmet = part_file("unmet", index, "json");
  }
  const Curate& first = tasks.front();
  const FilterFiles& named = plan.survey().filter_files;
  Stage& stage = plan.add_stage(tasks);
  stage.obstacle = named.problem;
  uint64_t loaded_mb = 0;
  for (const auto& [setting, files] : named.files) {
    for (const Source& file : files) loaded_mb += file.size >> 20;
  }
  raise_memory(stage, 2 * loaded_mb + (first.has_keys() ? first.memory.task_memory_mb() : 1000));
  for (const std::string& warning : named.warnings) plan.graph().notes.push_back("warning: " + warning);
  plan.graph().is_curated = true;
  if (first.unmet) check_required_fields(plan, tasks);

  TaskDocuments left;
  left.seed = first.documents.seed;
  left.has_ids = first.documents.has_ids;
  left.filters = filters.only({FilterPhase::masking});
  if (first.has_keys()) {
    left.duplicates = find_duplicates(plan, tasks);
    left.dropped = dropped;
  }
  documents.tasks.assign(tasks.size(), left);
  for (size_t index = 0; index < tasks.size(); ++index) documents.tasks[index].curated = {tasks[index].curated};
  documents.curated = documents.tasks;
  return documents;
}

CleaningSteps cleaning_steps(const Settings& settings, const Survey& survey) {
  Plan plan(settings, survey);
  Curate task = deduplicating(plan);
  task.documents = filter(plan, read_input(plan, std::vector<Portion>(1))).tasks.front();
  if (task.documents.encoding.tokenizer.file.empty()) return {values_of(task), "", {}};
  const GivenTokenizer& given = survey.tokenizer;
  return {values_of(task), given.file, {given.bytes.begin(), given.bytes.end()}};
}

}  // namespace corpusmill
