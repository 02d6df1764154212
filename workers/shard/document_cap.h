#pragma once

#include "support/random.h"
#include "task/worker.h"

namespace corpusmill {

/// Picks exactly `wanted` of `total` documents as they go by, each with the same chance.
class DocumentCap {
 public:
  DocumentCap(uint64_t wanted, uint64_t total, Random random) : wanted_(wanted), left_(total), random_(random) {}
  /// A shard task's part of --max-documents, from the counts of all tasks. Empty if there is no cap.
  static std::optional<DocumentCap> for_task(const Worker& worker);

  bool keep_next();

 private:
  uint64_t wanted_;
  uint64_t left_;
  Random random_;
};

/// The `count` stage: how many documents one shard task could keep.
void count_documents(Worker& worker);

/// How many documents a byte on disk holds, judged from the start of each file.
double estimate_documents_per_byte(const std::vector<fs::path>& files, const Json& settings);

}  // namespace corpusmill
