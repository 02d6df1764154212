#pragma once

#include "backends/job_request.h"

namespace corpusmill {

/// The jobs for one run as data. With `sbatch_commands`, an id that is not yet known appears as <job name>.
Json describe_jobs(const Run& run, const Work& work, const std::vector<JobRequest>& requests, bool sbatch_commands);

/// One or more of those descriptions in the format "text", "json" or "dot".
std::string print_graphs(const std::vector<Json>& runs, std::string_view format, bool many_languages);

}  // namespace corpusmill
