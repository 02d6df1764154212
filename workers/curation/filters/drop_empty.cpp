#include "curation/filter.h"

namespace corpusmill {

template <>
FilterFactory make_filter(const DropEmpty& /*settings*/, const FilterContext& /*context*/) {
  return filter_of(
      [](const Candidate& candidate) { return candidate.text.empty() ? Finding{&DropEmpty::kReason} : Finding{}; });
}

}  // namespace corpusmill
