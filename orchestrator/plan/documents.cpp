#include "plan/documents.h"

#include "base/file_kind.h"
#include "plan/curation.h"
#include "plan/tokenizers.h"
#include "system/text.h"

namespace corpusmill {
namespace {

/// The `count` stage, from which each task learns of the others' documents.
std::vector<RunFile> count_documents(Plan& plan, const Documents& documents, bool needs_candidates,
                                     const StageTraits& traits = CountDocuments::kTraits) {
  std::vector<CountDocuments> tasks = tasks_for<CountDocuments>(plan, {documents.tasks});
  for (size_t index = 0; index < tasks.size(); ++index) {
    tasks[index].count = part_file(traits.name, index, "json");
    Filters& filters = tasks[index].documents.filters;
    filters = filters.only({FilterPhase::records, FilterPhase::text, FilterPhase::sampling});
    tasks[index].documents.dropped = {};
    if (needs_candidates) continue;
    // Tokenizing is too slow to do for a number that nobody reads.
    tasks[index].documents.encoding = {};
    filters.for_each([]<typename Filter>(Filter& settings) {
      if (UsesTokenizer<Filter>) settings = {};
    });
  }
  plan.add_stage(tasks, traits);
  std::vector<RunFile> counts;
  for (const CountDocuments& task : tasks) counts.push_back(task.count);
  return counts;
}

/// Ids, `--subset` and `--max-documents`, which all depend on a document's place among the others.
Documents number_and_limit(Plan& plan, Documents documents, bool has_ids, DocumentLimit limit) {
  Subset subset = has_ids ? plan.chosen<Subset>() : Subset();
  const std::vector<Portion>& portions = documents.portions;
  const auto path_of = [](const Portion& portion) { return portion.front().path; };
  const bool shares_a_path = has_ids && std::ranges::adjacent_find(portions, {}, path_of) != portions.end();
  const std::vector<RunFile> counts = limit.documents > 0 || subset.percent < 100 || shares_a_path
                                          ? count_documents(plan, documents, limit.documents > 0)
                                          : std::vector<RunFile>();
  for (size_t index = 0; index < portions.size(); ++index) {
    if (has_ids) {
      const auto fellows = std::ranges::equal_range(portions, path_of(portions[index]), {}, path_of);
      subset.tasks = {fellows.begin() - portions.begin(), fellows.end() - portions.begin()};
    }
    TaskDocuments& task = documents.tasks[index];
    task.has_ids = has_ids;
    task.limit = limit;
    task.subset = subset;
    task.counts = counts;
  }
  return documents;
}

Documents limit_curated(Plan& plan, Documents documents, DocumentLimit limit) {
  if (limit.documents == 0) return documents;
  const std::vector<RunFile> counts = count_documents(plan, documents, /*needs_candidates=*/true, kRecountTraits);
  for (TaskDocuments& task : documents.tasks) {
    task.limit = limit;
    task.counts = counts;
  }
  return documents;
}

/// Adds the stage that writes the spills. Whoever reads the result does the rest.
Documents shuffle(Plan& plan, Documents documents, uint64_t parts) {
  plan.use(kSeedSetting.key);
  TaskDocuments shuffled;
  shuffled.seed = documents.tasks.front().seed;
  shuffled.has_ids = documents.tasks.front().has_ids;
  plan.choose(shuffled.shuffling);
  shuffled.shuffling.parts = parts;
  if (documents.curated.empty()) {
    number_files(documents);
  } else {
    shuffled.shuffling.drops_copies = false;
  }

  std::vector<WriteSpill> tasks = tasks_for<WriteSpill>(plan, {documents.tasks});
  for (size_t index = 0; index < tasks.size(); ++index) {
    tasks[index].documents.shuffling.drops_copies = shuffled.shuffling.drops_copies;
    tasks[index].memory_mb = shuffled.shuffling.memory_mb;
    tasks[index].spill = part_file("spill", index, "bin");
  }
  raise_memory(plan.add_stage(tasks), shuffled.shuffling.task_memory_mb());
  for (const WriteSpill& task : tasks) shuffled.spills.push_back(task.spill);
  return {std::vector(parts, shuffled), {}, std::move(documents.curated)};
}

}  // namespace

Documents prepare_documents(Plan& plan, DocumentLayout layout) {
  Documents documents = read_input(plan, std::move(layout.portions));
  documents = filter(plan, std::move(documents));
  plan.graph().numbers_documents = layout.has_ids;
  const auto limit = plan.chosen<DocumentLimit>();
  if (limit.documents > 0) plan.use(kSeedSetting.key);
  if (curates(plan)) {
    documents = curate(plan, number_and_limit(plan, std::move(documents), layout.has_ids, {}));
    documents = limit_curated(plan, std::move(documents), limit);
  } else {
    documents = number_and_limit(plan, std::move(documents), layout.has_ids, limit);
  }
  if (shuffles(plan)) documents = shuffle(plan, std::move(documents), layout.shuffled_parts);
  return documents;
}

Documents read_input(Plan& plan, std::vector<Portion> portions) {
  use_listing(plan);
  auto first = plan.chosen<TaskDocuments>();
  plan.choose(first.reading);
  std::set<Content> kinds;
  std::string_view last_end = "/";
  for (const Source& file : plan.survey().input.files) {
    // Names that end alike are of one kind, and there may be a great many.
    const std::string_view end = std::string_view(file.name).substr(std::min(file.name.find('.'), file.name.size()));
    if (std::exchange(last_end, end) != end) kinds.insert(file_kind(file.name).content);
  }
  if (!first.reading.separator.empty()) plan.ignore("input.text_unit");
  if (first.reading.format == "text") {
    plan.ignore("input.text_field");
    plan.ignore("input.batch_size");
  } else if (!kinds.contains(Content::unknown) && !kinds.contains(Content::tar)) {
    const size_t tables = kinds.count(Content::parquet) + kinds.count(Content::arrow);
    if (!kinds.contains(Content::text)) {
      plan.ignore("input.text_unit");
      plan.ignore("input.separator");
    }
    if (tables == 0) plan.ignore("input.batch_size");
    if (tables == kinds.size()) plan.ignore("input.encoding");
  }
  std::vector tasks(portions.size(), first);
  for (size_t index = 0; index < tasks.size(); ++index) {
    for (Piece& piece : portions[index]) tasks[index].sources.push_back(std::move(piece.source));
  }
  return {std::move(tasks), std::move(portions)};
}

Documents filter(Plan& plan, Documents documents) {
  Filters filters;
  Encoding encoding;
  filters.for_each([&]<typename Filter>(Filter& settings) {
    plan.choose(settings);
    // The settings of a filter that is off must make no task stale.
    if (!settings.is_on()) settings = {};
    if (settings.is_on() && Filter::kPhase == FilterPhase::sampling) plan.use(kSeedSetting.key);
    if (settings.is_on() && UsesTokenizer<Filter>) encoding = encoding_with(plan, given_tokenizer(plan));
  });
  if (filters.has(FilterPhase::curation)) give_files(plan, filters);
  for (TaskDocuments& task : documents.tasks) {
    task.filters = filters;
    task.encoding = encoding;
  }
  return documents;
}

Documents store(Plan& plan, Documents documents) {
  std::vector<WriteTextPart> tasks = tasks_for<WriteTextPart>(plan, std::move(documents));
  for (size_t index = 0; index < tasks.size(); ++index) tasks[index].text = part_file("text", index, "jsonl.zst");
  add_text_stage(plan, tasks);
  Documents stored;
  for (const WriteTextPart& task : tasks) stored.tasks.emplace_back().text_parts = {task.text};
  return stored;
}

bool shuffles(const Plan& plan) {
  const bool drops_copies = plan.settings().flag("shuffle.dedup");
  return plan.settings().flag("shuffle.enabled") || (drops_copies && !plan.settings().flag("dedup.keep_order"));
}

void number_files(Documents& documents) {
  for (size_t index = 0; index < documents.tasks.size(); ++index) {
    for (const Piece& piece : documents.portions[index]) documents.tasks[index].file_numbers.push_back(piece.file);
  }
}

void use_listing(Plan& plan) {
  plan.use("input.file_fraction");
  if (!plan.survey().input.has_no_folder) plan.use("input.pattern");
  if (std::ranges::any_of(plan.settings().list("input.paths"), is_url)) plan.use("input.sha256");
}

uint64_t most_tasks(const Plan& plan, bool has_ids) {
  return has_ids || shuffles(plan) || plan.settings().as<DocumentLimit>().documents > 0 ? 256 : 4096;
}

DocumentLayout even_layout(const Plan& plan, bool has_ids) {
  return {.portions = even_portions(plan.survey(), piece_bytes(plan.settings()), most_tasks(plan, has_ids), has_ids),
          .has_ids = has_ids};
}

}  // namespace corpusmill
