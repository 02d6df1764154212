#pragma once

#include "curation/shingles/simple_words.h"

namespace corpusmill {

/// Hashes each run of some number of a text's simplified words. Each thread needs its own.
class Shingler {
 public:
  Shingler(size_t words_in_run, uint64_t seed, size_t batch_bytes = SimpleWords::kBatchBytes);

  void start(std::string_view padded_text);
  /// Moves to the next batch, which may be empty. Returns false at the end of the text.
  bool next();

  const SimpleWords& words() const { return words_; }
  /// Of the runs that end in this batch, so the last one ends with its last word. All 64 bits are well mixed.
  std::span<const uint64_t> hashes() const { return hashes_; }

 private:
  size_t words_in_run_;
  uint64_t salt_;
  /// What the first word of a run is multiplied by at the moment when it leaves.
  uint64_t leaving_weight_ = 1;
  SimpleWords words_;
  /// Of the `words_in_run_` words before the batch, which are 0 before the text, and then of the batch.
  Buffer<uint64_t> word_hashes_;
  uint64_t rolling_ = 0;
  size_t words_seen_ = 0;
  Buffer<uint64_t> runs_;
  std::span<const uint64_t> hashes_;
};

}  // namespace corpusmill
