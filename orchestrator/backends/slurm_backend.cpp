#include "backends/slurm_backend.h"

#include <span>

#include "task/atomic_file.h"
#include "task/log.h"

namespace corpusmill {

std::vector<Job> submit_all(const RunFolder& folder, const Settings& settings, const std::vector<JobRequest>& requests,
                            JobLedger& ledger) {
  const Slurm slurm = slurm_for(settings);
  make_directories(folder.logs() / "slurm");
  for (const JobRequest& request : requests) {
    write_file(request.script_path(folder), request.script, /*durable=*/false);
    ledger.jobs.push_back(request.job);
  }
  ++ledger.submissions;
  // Whatever happens from here on, the next command finds these jobs by name and clears those still held.
  ledger.write(folder);

  const std::span<Job> jobs = std::span(ledger.jobs).last(requests.size());
  std::vector<std::string> ids;
  try {
    for (const JobRequest& request : requests) {
      ids.push_back(slurm.submit(request.sbatch(folder, settings, ids.empty() ? "" : ids.back()), request.job.name));
      jobs[ids.size() - 1].id = ids.back();
    }
    ledger.write(folder);
    slurm.release(ids);
  } catch (const Error&) {
    try {
      slurm.cancel(ids);
    } catch (const Error& error) {
      log("warning: {}. Jobs that were submitted stay held; resubmit or cancel clears them", error.what());
    }
    throw;
  }
  for (Job& job : jobs) job.released = true;
  ledger.write(folder);
  return {jobs.begin(), jobs.end()};
}

}  // namespace corpusmill
