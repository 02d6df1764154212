#pragma once

#include <map>

#include "bert/data/examples.h"
#include "bert/data/schedule.h"
#include "formats/token_shard_reader.h"

namespace corpusmill {

/// The examples of each step. They depend on the seed, the step and the position in the global batch, and on nothing
/// else: not on who builds them, nor on where a run was resumed.
///
/// The batch is divided among lanes. Each lane streams its share of the shards through a window, and hands out that
/// window's segments in shuffled order. So memory is bounded, files are read front to back, a process opens only the
/// lanes of its own examples, and a short shard holds nobody back.
class TrainingData {
 public:
  TrainingData(std::vector<fs::path> shards, const Schedule& schedule, const ExampleMaker& maker, uint64_t seed,
               uint64_t window_tokens);

  /// Examples [first, end) of a step's global batch. Steps may be skipped but must not go back.
  Examples examples(uint64_t step, uint32_t first, uint32_t end);

 private:
  struct Lane {
    uint64_t epochs = 0;
    std::vector<size_t> shards_left;  ///< in this epoch, last first
    std::optional<TokenShardReader> reader;
    std::unique_ptr<Segments> window;
    uint32_t window_length = 0;
    uint64_t windows = 0;
    size_t used = 0;
    uint64_t next_step = 0;
  };

  uint32_t lane_start(uint64_t step, size_t lane) const;
  /// Takes `count` segments, and returns the position of the last in the lane's window.
  size_t advance(size_t index, Lane& lane, uint32_t length, uint64_t count);
  void refill(size_t index, Lane& lane, uint32_t length);

  std::vector<fs::path> shards_;
  const Schedule& schedule_;
  const ExampleMaker& maker_;
  uint64_t seed_;
  size_t lane_count_;
  uint64_t lane_tokens_;
  std::map<size_t, Lane> lanes_;
};

/// The fixed validation examples: unpacked, masked at 15%, and at most `limit` of them (0 for all), evenly spread.
Examples validation_examples(const fs::path& shard, const ExampleMaker& maker, uint32_t length, uint64_t seed,
                             size_t limit);

}  // namespace corpusmill
