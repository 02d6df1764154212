#pragma once

#include "state/situation.h"
#include "state/work.h"

// The follow-up job runs `corpusmill resubmit --follow-up` whenever a run's chain of jobs ends. It retries failures and
// submits the runs that had no room, so that nothing need stay on the login node.
namespace corpusmill {

bool is_due_for_follow_up(const Situation& now, const Work& work);

std::vector<std::string> live_follow_ups(const RunFolder& top, const QueueSnapshot& queue);

/// Replaces the folder's pending follow-up job with a new one, if any of its runs still needs one.
/// `just_submitted` gives, by run folder, the last of the jobs that are newer than `queue`.
std::optional<Job> renew_follow_up(const RunFolder& top, const Settings& settings, const QueueSnapshot& queue,
                                   const std::map<fs::path, std::string>& just_submitted);

}  // namespace corpusmill
