#include "base/unicode/utf8.h"
#include "curation/filter.h"

namespace corpusmill {

template <>
FilterFactory make_filter(const TrimText& /*settings*/, const FilterContext& /*context*/) {
  return filter_of([](Candidate& candidate) {
    candidate.text = trim(candidate.text);
    return Finding{};
  });
}

}  // namespace corpusmill
