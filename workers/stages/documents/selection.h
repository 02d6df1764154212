#pragma once

#include <atomic>

#include "stages/documents/quota.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// A document that is kept.
struct Candidate {
  std::string_view text;  ///< trimmed, if the recipe trims
  uint64_t hash = 0;      ///< of the seed and the text
  uint64_t number = 0;    ///< in its language subset
  const Document* document = nullptr;

  /// Whether it is a list of sentences that trimming has left alone.
  bool has_sentences() const { return !document->sentences.empty() && text.size() == document->text.size(); }
};

/// One thread's current candidates.
struct Selected {
  Batch batch;
  std::vector<Candidate> candidates;
  std::unique_ptr<Encoder> counter;
  Buffer<TokenId> ids;
};

/// The documents of a task, for every recipe: its sources less what the settings drop, or what an earlier stage has
/// left it in spills or text parts.
class Selection {
 public:
  Selection(Worker& worker, Pipeline& pipeline);

  /// Returns false at the end. All of the pipeline's threads call it.
  bool next(Selected& selected);
  /// Adds what was read and dropped to the task's record.
  TaskCount report() const;

 private:
  void measure(const std::vector<Candidate>& candidates);
  bool is_too_short(std::string_view text, Selected& selected) const;

  Worker& worker_;
  const Json& settings_;
  const uint64_t seed_;
  const double sample_power_;
  const bool trims_;
  const bool keeps_empty_;
  const uint64_t min_tokens_;
  std::unique_ptr<Tokenizer> tokenizer_;
  EncoderFactory make_counter_;
  Quota quota_;
  Pipeline::Gate capping_;
  uint64_t copies_ = 0;
  CorpusReader reader_;
  std::atomic<bool> has_enough_;
  std::atomic<uint64_t> empty_ = 0;
  std::atomic<uint64_t> low_quality_ = 0;
  std::atomic<uint64_t> too_short_ = 0;
  std::atomic<uint64_t> kept_ = 0;
  std::atomic<uint64_t> text_bytes_ = 0;
  std::array<std::atomic<uint64_t>, 33> lengths_{};
  uint64_t over_cap_ = 0;
};

}  // namespace corpusmill
