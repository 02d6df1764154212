#include "stages/documents/quota.h"

#include <cmath>

namespace corpusmill {

bool DocumentCap::keep_next() {
  if (left_ == 0) throw Error(Cause::error, "the input has more documents than when it was counted");
  const bool keep = random_.below(left_--) < wanted_;
  wanted_ -= keep ? 1 : 0;
  return keep;
}

uint64_t subset_size(double percent, uint64_t documents) {
  return static_cast<uint64_t>(std::nearbyint(percent * static_cast<double>(documents) / 100));
}

Quota Quota::of(const Worker& worker) {
  Quota quota;
  std::vector<TaskCount> counts;
  std::vector<uint64_t> documents_before = {0};
  std::vector<uint64_t> candidates_before = {0};
  for (const fs::path& path : worker.inputs("count-")) {
    const TaskCount& count = counts.emplace_back(worker.read_manifest(path));
    documents_before.push_back(documents_before.back() + count.read.documents);
    candidates_before.push_back(candidates_before.back() + count.candidates);
  }
  if (counts.empty()) return quota;
  const size_t task = worker.task().id.index;
  const Json& settings = worker.task().settings;

  if (settings.contains("subset.tasks")) {
    const auto [first, end] = worker.setting<std::pair<size_t, size_t>>("subset.tasks");
    quota.first_number = documents_before.at(task) - documents_before.at(first);
    if (const auto percent = worker.setting<double>("jsonl.subset_percent"); percent < 100) {
      const uint64_t size = subset_size(percent, documents_before.at(end) - documents_before[first]);
      quota.totals = counts[task].read;
      quota.kept = std::min(size - std::min(size, quota.first_number), quota.totals->documents);
    }
  }
  if (const auto cap = worker.setting<uint64_t>("shard.max_documents"); cap > 0 && cap < candidates_before.back()) {
    const auto share = [&](size_t end) {
      return static_cast<uint64_t>(static_cast<__uint128_t>(candidates_before.at(end)) * cap /
                                   candidates_before.back());
    };
    quota.cap.emplace(share(task + 1) - share(task), counts[task].candidates,
                      Random{worker.setting<uint64_t>("seed"), task});
  }
  return quota;
}

}  // namespace corpusmill
