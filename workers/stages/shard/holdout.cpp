#include "stages/shard/holdout.h"

#include <algorithm>

namespace corpusmill {
namespace {

constexpr auto kRank = [](const Holdout::Held& held) { return std::pair(held.hash, held.arrival); };

}  // namespace

void Holdout::offer(uint64_t hash, std::string_view line, const Release& release) {
  const uint64_t arrival = offered_++;
  if (max_documents_ == 0 || (lowest_evicted_ && hash >= *lowest_evicted_)) {
    release(line);
    return;
  }
  heap_.push_back({hash, arrival, std::string(line)});
  std::ranges::push_heap(heap_, {}, kRank);
  bytes_ += line.size();
  std::vector<Held> evicted;
  evict(evicted);
  for (const Held& held : evicted) release(held.line);
}

void Holdout::evict(std::vector<Held>& evicted) {
  // The last document stays even if it is too large or has a copy: a run needs one.
  const auto must_evict = [this] {
    return heap_.size() > max_documents_ ||
           (heap_.size() > 1 && (bytes_ > max_bytes_ || heap_.front().hash == lowest_evicted_));
  };
  while (must_evict()) {
    std::ranges::pop_heap(heap_, {}, kRank);
    lowest_evicted_ = heap_.back().hash;
    bytes_ -= heap_.back().line.size();
    evicted.push_back(std::move(heap_.back()));
    heap_.pop_back();
  }
}

std::vector<Holdout::Held> Holdout::shrink_to(uint64_t count) {
  max_documents_ = std::min(max_documents_, count);
  std::vector<Held> evicted;
  evict(evicted);
  std::ranges::sort(evicted, {}, &Held::arrival);
  return evicted;
}

std::vector<Holdout::Held> Holdout::take() {
  std::ranges::sort(heap_, {}, &Held::arrival);
  return std::move(heap_);
}

}  // namespace corpusmill
