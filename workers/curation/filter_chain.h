#pragma once

#include <mutex>

#include "curation/filter.h"

namespace corpusmill {

/// The filters of one task that are on, and how many documents each has dropped.
class FilterChain {
 public:
  FilterChain(Filters settings, const FilterContext& context);

  /// One thread's filters.
  class Pass {
   public:
    explicit Pass(FilterChain& chain);
    /// Removes the candidates that the filters of these phases drop.
    void run(std::initializer_list<FilterPhase> phases, std::vector<Candidate>& candidates);

   private:
    FilterChain& chain_;
    std::vector<std::unique_ptr<Filter>> filters_;
  };

  struct Tally {
    const Reason* reason;
    FilterPhase phase;
    uint64_t documents = 0;
  };

  bool has(FilterPhase phase) const;
  /// For every reason of every filter, whether it is on or not. Complete once all passes have ended.
  const std::vector<Tally>& tallies() const { return tallies_; }

 private:
  struct Link {
    FilterPhase phase;
    FilterFactory make;
  };

  std::vector<Link> links_;
  std::mutex counting_;
  std::vector<Tally> tallies_;
};

}  // namespace corpusmill
