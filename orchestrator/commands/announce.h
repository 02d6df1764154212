#pragma once

#include "state/situation.h"
#include "state/work.h"

namespace corpusmill {

/// Says on stderr what is about to start and why, and what the user should know first.
void announce(const Situation& now, const Work& work, bool name_language);

/// Where the documents went, from the records so far, as lines of text. Empty before any shard task is done.
std::string totals_text(const Run& run, const Assessment& assessment);
/// The sums of one stage's counts, over its tasks that are done.
Counts stage_counts(const std::vector<Verdict>& verdicts);

}  // namespace corpusmill
