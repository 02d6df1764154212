#include "curation/filter_chain.h"

#include <xxhash.h>

namespace corpusmill {

uint64_t text_hash(std::string_view text, uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

FilterChain::FilterChain(Filters settings, const FilterContext& context) {
  settings.for_each([&]<typename Settings>(const Settings& filter) {
    for (const Reason& reason : Settings::kReasons) tallies_.push_back({&reason, Settings::kPhase});
    if (filter.is_on()) links_.push_back({Settings::kPhase, make_filter(filter, context)});
  });
}

bool FilterChain::has(FilterPhase phase) const { return std::ranges::count(links_, phase, &Link::phase) > 0; }

FilterChain::Pass::Pass(FilterChain& chain) : chain_(chain) {
  for (const Link& link : chain.links_) filters_.push_back(link.make());
}

void FilterChain::Pass::run(std::initializer_list<FilterPhase> phases, std::vector<Candidate>& candidates) {
  std::map<const Reason*, uint64_t> dropped;
  for (size_t link = 0; link < filters_.size(); ++link) {
    if (std::ranges::count(phases, chain_.links_[link].phase) == 0) continue;
    Filter& filter = *filters_[link];
    filter.start_batch();
    size_t kept = 0;
    for (Candidate& candidate : candidates) {
      if (const Reason* reason = filter.apply(candidate)) {
        ++dropped[reason];
      } else {
        candidates[kept++] = candidate;
      }
    }
    candidates.resize(kept);
  }
  const std::scoped_lock lock(chain_.counting_);
  for (const auto& [reason, documents] : dropped) {
    const auto tally = std::ranges::find(chain_.tallies_, reason, &Tally::reason);
    if (tally == chain_.tallies_.end()) throw Error(Cause::error, "no filter declares the reason {}", reason->name);
    tally->documents += documents;
  }
}

}  // namespace corpusmill
