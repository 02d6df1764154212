#include "reporting/totals.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "reporting/drop_text.h"
#include "system/text.h"

namespace corpusmill {
namespace {

std::string inferred_fields_text(const Counts& counts) {
  constexpr std::string_view kStart = count::kTasksWithTextIn;
  std::vector<std::string> fields;
  for (const auto& [name, count] : counts) {
    if (name.starts_with(kStart)) fields.push_back(name.substr(kStart.size()));
  }
  if (fields.empty() || fields == std::vector<std::string>{"text"}) return "";
  return printable(fmt::format("text was found in: {} (--text-field chooses)\n", fmt::join(fields, ", ")));
}

void add_new(const std::vector<WordedCount>& more, std::vector<WordedCount>& known) {
  for (const WordedCount& item : more) {
    if (std::ranges::count(known, item.count, &WordedCount::count) == 0) known.push_back(item);
  }
}

}  // namespace

std::vector<const Record*> finished_records(const std::vector<Verdict>& verdicts) {
  std::vector<const Record*> records;
  for (const Verdict& verdict : verdicts) {
    if (verdict.need == Need::none && verdict.record) records.push_back(&*verdict.record);
  }
  return records;
}

Counts stage_counts(const std::vector<Verdict>& verdicts) {
  Counts sums;
  for (const Record* record : finished_records(verdicts)) {
    for (const auto& [name, count] : record->counts) sums[name] += count;
  }
  return sums;
}

Totals Totals::of(const Run& run, const Assessment& assessment) {
  Totals totals;
  std::vector<WordedCount> reasons;
  for (size_t position = 0; position < assessment.size(); ++position) {
    if (!run.graph.stages[position].traits->is_in_totals) continue;
    const auto earlier = std::ssize(reasons);
    for (const Record* record : finished_records(assessment[position])) {
      for (const auto& [name, amount] : record->counts) totals.counts[name] += amount;
      add_new(record->reasons, reasons);
      add_new(record->remarks, totals.remarks);
      totals.examples.insert(totals.examples.end(), record->examples.begin(), record->examples.end());
      totals.lengths.resize(std::max(totals.lengths.size(), record->lengths.size()));
      std::ranges::transform(record->lengths, totals.lengths, totals.lengths.begin(), std::plus());
    }
    std::ranges::stable_sort(reasons.begin() + earlier, reasons.end(), {}, &WordedCount::place);
  }
  if (!totals.has(count::kRecordsRead)) return totals;
  uint64_t kept = totals[count::kRecordsRead];
  for (const WordedCount& reason : reasons) kept -= std::min(kept, totals[{reason.count}]);
  if (totals.has(count::kTrainDocuments)) {
    const uint64_t train = totals[count::kTrainDocuments];
    const uint64_t validation = totals[count::kValidationDocuments];
    totals.fates = {{"train", train, true}, {"validation", validation, true}};
    kept -= std::min(kept, train + validation);
    if (kept > 0) {
      totals.fates.push_back({run.graph.is_curated ? "yet to be sharded" : "yet to be shuffled", kept, true});
    }
  } else {
    totals.fates = {{"kept", kept, true}};
  }
  for (const WordedCount& reason : reasons) {
    if (const uint64_t documents = totals[{reason.count}]; documents > 0) {
      totals.fates.push_back({reason.words, documents, false, reason.count.substr(Reason::kCountStart.size())});
    }
  }
  return totals;
}

std::vector<std::string> cleaning_warnings(const Run& run, const Assessment& assessment) {
  if (!run.graph.is_curated) return {};
  const Totals totals = Totals::of(run, assessment);
  uint64_t judged = totals[count::kRecordsRead];
  std::vector<SampledReason> reasons;
  for (const Totals::Fate& fate : totals.fates) {
    if (fate.reason == reason::kOutsideSubset.name) {
      judged -= fate.documents;
    } else if (!fate.is_kept && fate.reason != reason::kOverCap.name) {
      reasons.push_back({fate.reason, fate.name, fate.documents});
    }
  }
  const std::string warning = nearly_all_dropped(reasons, judged);
  return warning.empty() ? std::vector<std::string>()
                         : std::vector{"the run has dropped " + warning + ". `corpusmill report` shows examples"};
}

std::string totals_text(const Run& run, const Assessment& assessment) {
  const Totals totals = Totals::of(run, assessment);
  std::string text;
  if (!totals.fates.empty()) {
    text = fmt::format("documents: {} read", totals[count::kRecordsRead]);
    // Cleaning has too many reasons for one line.
    std::vector<SampledReason> table;
    for (const Totals::Fate& fate : totals.fates) {
      if (fate.is_kept || !run.graph.is_curated) {
        text += fmt::format(", {} {}", fate.documents, fate.name);
      } else {
        table.push_back({fate.reason, fate.name, fate.documents});
      }
    }
    if (const uint64_t replaced = totals[count::kReplacedCharacters]; replaced > 0) {
      text += fmt::format("; {} became U+FFFD", count_of(replaced, "invalid character"));
    }
    text += "\n" + reasons_table(table, totals[count::kRecordsRead]) + inferred_fields_text(totals.counts);
    for (const WordedCount& remark : totals.remarks) {
      text += printable(fmt::format("{}: {}", remark.words, totals[{remark.count}])) + "\n";
    }
  }
  if (totals.has(count::kTokens)) text += fmt::format("tokens: {}\n", totals[count::kTokens]);
  for (size_t position = 0; position < assessment.size(); ++position) {
    const auto summary = run.graph.stages[position].traits->summary;
    if (const Counts counts = stage_counts(assessment[position]); summary != nullptr && !counts.empty()) {
      text += summary(counts);
    }
  }
  return text;
}

}  // namespace corpusmill
