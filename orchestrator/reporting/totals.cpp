#include "reporting/totals.h"

#include <fmt/ranges.h>

#include "base/strings.h"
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
  std::vector<Dropped> reasons;
  for (size_t position = 0; position < assessment.size(); ++position) {
    if (!run.graph.stages[position].traits->is_in_totals) continue;
    for (const Record* record : finished_records(assessment[position])) {
      for (const auto& [name, amount] : record->counts) totals.counts[name] += amount;
      for (const Dropped& reason : record->reasons) {
        if (std::ranges::count(reasons, reason.count, &Dropped::count) == 0) reasons.push_back(reason);
      }
      totals.lengths.resize(std::max(totals.lengths.size(), record->lengths.size()));
      std::ranges::transform(record->lengths, totals.lengths, totals.lengths.begin(), std::plus());
    }
  }
  if (!totals.has(count::kRecordsRead)) return totals;
  uint64_t kept = totals[count::kRecordsRead];
  for (const Dropped& reason : reasons) kept -= std::min(kept, totals[{reason.count}]);
  if (totals.has(count::kTrainDocuments)) {
    const uint64_t train = totals[count::kTrainDocuments];
    const uint64_t validation = totals[count::kValidationDocuments];
    totals.fates = {{"train", train, true}, {"validation", validation, true}};
    kept -= std::min(kept, train + validation);
    if (kept > 0) totals.fates.push_back({"yet to be shuffled", kept, true});
  } else {
    totals.fates = {{"kept", kept, true}};
  }
  for (const Dropped& reason : reasons) {
    if (const uint64_t documents = totals[{reason.count}]; documents > 0) {
      totals.fates.push_back({reason.words, documents});
    }
  }
  return totals;
}

std::string totals_text(const Run& run, const Assessment& assessment) {
  const Totals totals = Totals::of(run, assessment);
  std::string text;
  if (!totals.fates.empty()) {
    text = fmt::format("documents: {} read", totals[count::kRecordsRead]);
    for (const Totals::Fate& fate : totals.fates) text += fmt::format(", {} {}", fate.documents, fate.name);
    if (const uint64_t replaced = totals[count::kReplacedCharacters]; replaced > 0) {
      text += fmt::format("; {} became U+FFFD", count_of(replaced, "invalid character"));
    }
    text += "\n" + inferred_fields_text(totals.counts);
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
