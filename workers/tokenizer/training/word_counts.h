#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <string>

#include "tokenizer/text/text_map.h"
#include "tokenizer/tuned/word_key.h"

namespace corpusmill {

/// How often each distinct word occurs.
class WordCounts {
 public:
  /// 16 readable bytes must start at `word`.
  void add(std::string_view word, uint64_t count = 1) {
    if (word.size() <= WordKey::kLongest) {
      short_[WordKey::of(word.data(), word.size())] += count;
    } else {
      add_long(word, count);
    }
  }
  /// In no particular order. 16 readable bytes start at each word.
  void for_each(const std::function<void(std::string_view word, uint64_t count)>& visit) const;

  /// Forgets the rarest words if counting and then training on them all would take more than `limit` bytes.
  /// Returns how many occurrences were forgotten.
  uint64_t prune_to(uint64_t limit);
  size_t size() const { return short_.size() + long_.size(); }

 private:
  [[gnu::noinline]] void add_long(std::string_view word, uint64_t count);

  boost::unordered_flat_map<WordKey, uint64_t, WordKey::Hash> short_;
  TextMap<uint64_t> long_;
};

}  // namespace corpusmill
