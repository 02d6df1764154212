#include <cmath>

#include "base/random.h"
#include "curation/filter.h"

namespace corpusmill {

template <>
FilterFactory make_filter(const SampleByQuality& settings, const FilterContext& context) {
  context.reading.needs_quality = true;
  return filter_of([power = settings.power, seed = context.seed](const Candidate& candidate) {
    const double chance = std::pow(std::max(candidate.document->quality + 0.2, 0.0), power);
    const double lot = Random{text_hash(candidate.text, seed)}.uniform();
    return lot < chance ? Finding{} : Finding{&SampleByQuality::kReason, lot, chance};
  });
}

}  // namespace corpusmill
