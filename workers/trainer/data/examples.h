#pragma once

#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/random.h"
#include "tokenizer/names/special_ids.h"

namespace corpusmill {

/// Sequences of one length, row after row.
struct Examples {
  static constexpr int32_t kNoLabel = -100;

  uint32_t length = 0;
  std::vector<int32_t> ids{};      ///< masked and padded
  std::vector<int32_t> labels{};   ///< the true id where the model must predict it
  std::vector<uint32_t> filled{};  ///< each row's length before padding

  size_t rows() const { return filled.size(); }
  size_t label_count() const { return labels.size() - static_cast<size_t>(std::ranges::count(labels, kNoLabel)); }
};

/// Rows [first, end) of some examples: what one pass takes.
struct ExampleRows {
  const Examples& all;
  size_t first = 0;
  size_t end = all.rows();
};

/// Random tokens, of which this share is labelled, for trials.
Examples random_examples(const std::vector<uint32_t>& lengths, size_t vocabulary_size, double mask_rate, Random random);

/// Documents held in memory, cut into segments that overlap by half.
class Segments {
 public:
  explicit Segments(uint32_t sequence_length) : longest_(sequence_length - 2) {}

  /// Cuts the ids that were appended to `tokens()` since the last call.
  void end_document();
  Buffer<TokenId>& tokens() { return tokens_; }
  void shuffle(Random random) { random.shuffle(std::span(segments_)); }

  size_t size() const { return segments_.size(); }
  std::span<const TokenId> operator[](size_t index) const {
    return {&tokens_[segments_[index].start], segments_[index].size};
  }

 private:
  struct Segment {
    uint64_t start : 48;
    uint64_t size : 16;
  };

  uint32_t longest_;
  Buffer<TokenId> tokens_;
  size_t document_start_ = 0;
  std::vector<Segment> segments_;
};

/// Packs and masks segments as LTG-BERT does.
class ExampleMaker {
 public:
  /// `is_special` has an entry for every id. Those marked are never labelled, nor used as random replacements.
  ExampleMaker(SpecialIds ids, std::vector<bool> is_special);
  ExampleMaker(const TokenNames& tokenizer, const Json& roles);

  /// Adds one row that starts with a segment and is filled up with random others.
  void add_packed(const Segments& segments, size_t first, double mask_rate, Random random, Examples& out) const;
  /// Adds one row of just this text.
  void add_single(std::span<const TokenId> text, double mask_rate, Random random, Examples& out) const;

  size_t vocabulary_size() const { return is_special_.size(); }

 private:
  void mask(std::span<int32_t> ids, std::span<int32_t> labels, uint32_t filled, double rate, Random& random) const;

  SpecialIds ids_;
  std::vector<bool> is_special_;
  std::vector<int32_t> ordinary_;
};

}  // namespace corpusmill
