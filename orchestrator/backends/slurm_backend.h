#pragma once

#include "backends/job_request.h"

namespace corpusmill {

/// Submits all of the requests or none, and adds them to the folder's ledger. Returns the jobs with their ids.
std::vector<Job> submit_all(const RunFolder& folder, const Settings& settings, const std::vector<JobRequest>& requests,
                            JobLedger& ledger);

}  // namespace corpusmill
