#include "contract/curate.h"
#include "reporting/drop_text.h"
#include "reporting/sections.h"
#include "reporting/totals.h"

namespace corpusmill {

Json funnel_section(const Run& run, const Assessment& assessment) {
  const Totals totals = Totals::of(run, assessment);
  if (!run.graph.is_curated || totals.fates.empty()) return nullptr;
  // The reasons of one filter start with its name.
  std::vector<std::pair<std::string, uint64_t>> steps = {{"read", 0}};
  for (const Totals::Fate& fate : totals.fates) {
    if (fate.is_kept) continue;
    const std::string step = fate.reason.substr(0, fate.reason.find('.'));
    if (steps.back().first != step) steps.emplace_back(step, 0);
    steps.back().second += fate.documents;
  }
  Json rows = Json::array();
  uint64_t left = totals[count::kRecordsRead];
  for (const auto& [step, dropped] : steps) {
    left -= std::min(left, dropped);
    rows.push_back({{"step", step},
                    {"dropped", dropped > 0 ? grouped(dropped) : ""},
                    {"left", grouped(left)},
                    {"share", percent(left, totals[count::kRecordsRead])}});
  }
  return {{"rows", rows}};
}

Json clusters_section(const Run& run, const Assessment& assessment) {
  const Totals totals = Totals::of(run, assessment);
  if (totals[JoinClusters::kClusters] == 0) return nullptr;
  Json rows = Json::array();
  for (uint64_t most = 2; most / 2 < totals[JoinClusters::kLargest]; most *= 2) {
    const uint64_t least = most / 2 + 1;
    const uint64_t clusters = totals[{fmt::format("{}{}", JoinClusters::kClustersFrom, least)}];
    if (clusters == 0) continue;
    rows.push_back({{"size", least == most ? grouped(most) : fmt::format("{} to {}", grouped(least), grouped(most))},
                    {"count", grouped(clusters)},
                    {"share", percent(clusters, totals[JoinClusters::kClusters])}});
  }
  return {{"rows", rows}, {"largest", grouped(totals[JoinClusters::kLargest])}};
}

Json dropped_section(const Run& run, const Assessment& assessment) {
  const Totals totals = Totals::of(run, assessment);
  Json reasons = Json::array();
  for (const Totals::Fate& fate : totals.fates) {
    Json examples = Json::array();
    for (const DropExample& example : totals.examples) {
      if (example.reason != fate.reason || examples.size() == kExamplesPerReason) continue;
      const std::string name = name_text(example);
      const std::string finding = finding_text(example);
      examples.push_back(
          {{"caption", fmt::format("{}{}{}", name, name.empty() || finding.empty() ? "" : ": ", finding)},
           {"text", example.text}});
    }
    if (examples.empty()) continue;
    reasons.push_back(
        {{"name", fate.reason}, {"words", fate.name}, {"count", grouped(fate.documents)}, {"examples", examples}});
  }
  return reasons.empty() ? Json() : Json{{"reasons", reasons}};
}

}  // namespace corpusmill
