#include "curation/filter.h"

namespace corpusmill {

template <>
FilterFactory make_filter(const SkipGithub& settings, const FilterContext& context) {
  context.reading.github_field = settings.meta_field;
  return filter_of([](const Candidate& candidate) {
    return candidate.document->is_from_github ? Finding{&SkipGithub::kReason} : Finding{};
  });
}

}  // namespace corpusmill
