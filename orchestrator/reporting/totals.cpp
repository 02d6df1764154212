#include "reporting/totals.h"

#include <fmt/ranges.h>

#include "system/text.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 8> kReasons = {{
    {"dropped_bad", "bad (the logs list them)"},
    {"dropped_empty", "empty"},
    {"dropped_github", "from GitHub"},
    {"dropped_outside_subset", "outside --subset"},
    {"dropped_quality", "dropped by quality sampling"},
    {"dropped_too_short", "under --min-tokens"},
    {"dropped_over_cap", "over --max-documents"},
    {"dropped_duplicate", "duplicates"},
}};

std::string inferred_fields_text(const Counts& counts) {
  constexpr std::string_view kStart = "tasks_with_text_in_";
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
  Counts& counts = totals.counts;
  for (size_t position = 0; position < assessment.size(); ++position) {
    const std::string& stage = run.graph.stages[position].name;
    if (stage == "count" || stage.starts_with("train-")) continue;
    for (const auto& [name, count] : stage_counts(assessment[position])) counts[name] += count;
    for (const Record* record : finished_records(assessment[position])) {
      totals.lengths.resize(std::max(totals.lengths.size(), record->lengths.size()));
      std::ranges::transform(record->lengths, totals.lengths, totals.lengths.begin(), std::plus());
    }
  }
  if (!counts.contains("records_read")) return totals;
  uint64_t kept = counts["records_read"];
  for (const auto& [name, words] : kReasons) kept -= std::min(kept, counts[name]);
  if (counts.contains("train_documents")) {
    totals.fates = {{"train", counts["train_documents"], true}, {"validation", counts["validation_documents"], true}};
    kept -= std::min(kept, counts["train_documents"] + counts["validation_documents"]);
    if (kept > 0) totals.fates.push_back({"yet to be shuffled", kept, true});
  } else {
    totals.fates = {{"kept", kept, true}};
  }
  for (const auto& [name, words] : kReasons) {
    if (counts[name] > 0) totals.fates.push_back({words, counts[name]});
  }
  return totals;
}

std::string totals_text(const Run& run, const Assessment& assessment) {
  auto [counts, fates, lengths] = Totals::of(run, assessment);
  std::string text;
  if (!fates.empty()) {
    text = fmt::format("documents: {} read", counts["records_read"]);
    for (const Totals::Fate& fate : fates) text += fmt::format(", {} {}", fate.documents, fate.name);
    if (counts["replaced_characters"] > 0) {
      text += fmt::format("; {} became U+FFFD", count_of(counts["replaced_characters"], "invalid character"));
    }
    text += "\n" + inferred_fields_text(counts);
  }
  for (const std::vector<Verdict>& stage : assessment) {
    Counts own = stage_counts(stage);
    if (const uint64_t skipped = own["overlong_sentences"]; skipped > 0) {
      text += fmt::format("the vocabulary was learned without {} of over 4,192 bytes, as in llama2.c\n",
                          count_of(skipped, "line"));
    }
  }
  if (counts.contains("tokens")) text += fmt::format("tokens: {}\n", counts["tokens"]);
  if (counts.contains("chunks")) {
    text +=
        fmt::format("chunks: {}, with {}; {} not written{}\n", counts["chunks"],
                    count_of(counts["filler_tokens"], "filler token"), count_of(counts["unwritten_tokens"], "token"),
                    counts["unwritten_tokens"] > 0 ? " (--write-remainder keeps them)" : "");
  }
  if (counts.contains("valid_chunks")) {
    text += fmt::format("chunks: {} valid, {} invalid\n", counts["valid_chunks"], counts["invalid_chunks"]);
  }
  return text;
}

}  // namespace corpusmill
