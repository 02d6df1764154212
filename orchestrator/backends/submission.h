#pragma once

#include "backends/job_request.h"

namespace corpusmill {

/// Submits all of the requests or none, and adds them to the folder's ledger. Returns the jobs with their ids.
/// `before_release` runs once Slurm has accepted them all, and before any can start.
std::vector<Job> submit_all(
    const RunFolder& folder, const Settings& settings, const std::vector<JobRequest>& requests, JobLedger& ledger,
    const std::function<void()>& before_release = [] {});

}  // namespace corpusmill
