#include "tokenizer/training/word_counts.h"

#include <map>

namespace corpusmill {

void WordCounts::add_long(std::string_view word, uint64_t count) { long_[word] += count; }

void WordCounts::for_each(const std::function<void(std::string_view, uint64_t)>& visit) const {
  for (const auto& [key, count] : short_) visit(key.word(), count);
  for (const auto& [word, count] : long_) visit(word, count);
}

uint64_t WordCounts::prune_to(uint64_t limit) {
  // A table entry, and the trainer's node, position and share of the pairs for each byte.
  const auto cost_of = [](std::string_view word) { return 96 + 40 * word.size(); };
  uint64_t cost = 0;
  for_each([&](std::string_view word, uint64_t) { cost += cost_of(word); });
  if (cost <= limit) return 0;

  std::map<uint64_t, uint64_t> cost_by_count;
  for_each([&](std::string_view word, uint64_t count) { cost_by_count[count] += cost_of(word); });
  uint64_t rarest_kept = 0;
  for (auto level = cost_by_count.begin(); cost > limit; ++level) {
    cost -= level->second;
    rarest_kept = level->first + 1;
  }
  uint64_t forgotten = 0;
  const auto is_rare = [&](const auto& entry) {
    forgotten += entry.second < rarest_kept ? entry.second : 0;
    return entry.second < rarest_kept;
  };
  erase_if(short_, is_rare);
  erase_if(long_, is_rare);
  return forgotten;
}

}  // namespace corpusmill
