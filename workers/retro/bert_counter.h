#pragma once

#include "tokenizer/models/vocabulary.h"

namespace corpusmill {

/// Counts WordPiece tokens as Megatron's own BERT tokenizer does, which differs from Hugging Face's in the characters
/// that it drops and in the longest word. For one thread.
class BertCounter {
 public:
  BertCounter(const Vocabulary& vocabulary, bool lowercase);

  /// `text` must be valid UTF-8.
  uint64_t count(std::string_view text);

 private:
  struct Hash : boost::hash<std::string_view> {
    using is_transparent = void;
  };

  /// For text between ASCII spaces.
  uint64_t count_uncached(std::string_view text) const;
  uint64_t count_word(std::string word) const;
  uint64_t cover(std::string_view word) const;

  const Vocabulary& vocabulary_;
  bool lowercase_;
  size_t longest_piece_ = 0;
  boost::unordered_flat_map<std::string, uint32_t, Hash, std::equal_to<>> known_;
};

}  // namespace corpusmill
