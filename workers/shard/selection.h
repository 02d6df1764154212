#pragma once

#include <atomic>

#include "corpus/corpus_reader.h"
#include "task/worker.h"

namespace corpusmill {

/// A document that passed trimming and quality sampling.
struct Candidate {
  std::string_view text;
  uint64_t hash = 0;  ///< of the seed and the text
};

ReadOptions read_options(const Json& settings);

/// Reads a task's sources and decides, from each document and the seed alone, whether it may be kept.
class Selection {
 public:
  Selection(Worker& worker, Pipeline& pipeline);

  /// Reads the next batch and lists its candidates. Returns false at the end.
  bool next(Batch& batch, std::vector<Candidate>& candidates);
  /// Adds what was read and dropped to the task's record, and returns the number of candidates.
  uint64_t report() const;

 private:
  Worker& worker_;
  CorpusReader reader_;
  uint64_t seed_;
  double sample_power_;
  std::atomic<uint64_t> empty_ = 0;
  std::atomic<uint64_t> low_quality_ = 0;
};

}  // namespace corpusmill
