#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <string>

#include "tokenizer/text/large_table.h"
#include "tokenizer/text/text_map.h"
#include "tokenizer/tuned/word_key.h"

namespace corpusmill {

/// How often each distinct word occurs.
class WordCounts {
 public:
  /// 16 readable bytes must start at `word`.
  void add(std::string_view word, uint64_t count = 1) {
    word.size() <= WordKey::kLongest ? add_short({WordKey::of(word.data(), word.size()), count}) : add_long(word, count);
  }
  /// Some time before `add`, so that many words can wait for memory at once.
  void expect(std::string_view word) const { prefetch_line(&slots_[place_of(WordKey::of(word.data(), word.size()))]); }

  /// In no particular order. 16 readable bytes start at each word.
  void for_each(const std::function<void(std::string_view word, uint64_t count)>& visit) const;

  /// Forgets the rarest words if counting and then training on them all would take more than `limit` bytes.
  /// Returns how many occurrences were forgotten.
  uint64_t prune_to(uint64_t limit);
  size_t size() const { return used_ + long_.size(); }

 private:
  /// It is free while its count is 0.
  struct Slot {
    WordKey key;
    uint64_t count = 0;
  };

  /// Tables of two sizes must differ in their order, or copying one into the other would take quadratic time.
  size_t place_of(const WordKey& key) const { return (WordKey::Hash()(key) >> 32) * (0x9e3779b97f4a7c15 * (2 * shift_ + 1)) >> shift_; }

  void add_short(const Slot& word) {
    size_t place = place_of(word.key);
    while (!(slots_[place].key == word.key) && slots_[place].count != 0) place = (place + 1) & (slots_.size() - 1);
    Slot& slot = slots_[place];
    slot.key = word.key;
    if (std::exchange(slot.count, slot.count + word.count) == 0 && 3 * ++used_ > 2 * slots_.size()) rebuild(2 * slots_.size());
  }

  [[gnu::noinline]] void rebuild(size_t slots);
  [[gnu::noinline]] void add_long(std::string_view word, uint64_t count);

  LargeTable<Slot> slots_ = LargeTable<Slot>(1024);
  uint64_t shift_ = 64 - 10;
  size_t used_ = 0;
  TextMap<uint64_t> long_;
};

}  // namespace corpusmill
