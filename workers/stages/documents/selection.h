#pragma once

#include <atomic>

#include "curation/filter_chain.h"
#include "stages/documents/quota.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {

/// One thread's current candidates.
struct Selected {
  Batch batch;
  std::vector<Candidate> candidates;
  std::optional<FilterChain::Pass> filters;
};

/// The documents of a task, for every recipe: its sources less what the filters drop, or what an earlier stage has
/// left it in spills or text parts.
class Selection {
 public:
  /// What a stage may ask for besides its contract's documents.
  struct Wishes {
    bool positions = false;  ///< see `Document`
    bool no_sampling = false;
  };

  Selection(Worker& worker, const TaskDocuments& documents, Pipeline& pipeline, Wishes wishes);
  Selection(Worker& worker, const TaskDocuments& documents, Pipeline& pipeline)
      : Selection(worker, documents, pipeline, Wishes()) {}

  /// Returns false at the end. All of the pipeline's threads call it.
  bool next(Selected& selected);
  /// Adds what was read and dropped to the task's record.
  TaskCount report() const;

 private:
  CorpusReader open_reader(Pipeline& pipeline);
  /// Drops those past the subset's end.
  void give_numbers(Selected& selected);
  void measure(const std::vector<Candidate>& candidates);

  Worker& worker_;
  const TaskDocuments& documents_;
  const Wishes wishes_;
  ReadOptions options_;
  std::optional<LoadedEncoding> encoding_;
  FilterChain filters_;
  Quota quota_;
  Pipeline::Gate numbering_;
  Pipeline::Gate capping_;
  uint64_t numbered_ = 0;
  uint64_t copies_ = 0;
  CorpusReader reader_;
  std::atomic<bool> has_enough_;
  std::atomic<uint64_t> kept_ = 0;
  std::atomic<uint64_t> text_bytes_ = 0;
  std::array<std::atomic<uint64_t>, 33> lengths_{};
  uint64_t over_cap_ = 0;
};

}  // namespace corpusmill
