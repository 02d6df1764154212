#include "backends/submission.h"

#include <span>

#include "base/atomic_file.h"
#include "base/log.h"

namespace corpusmill {

std::vector<Job> submit_all(const RunFolder& folder, const Settings& settings, const std::vector<JobRequest>& requests,
                            JobLedger& ledger, const std::function<void()>& before_release) {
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
    slurm.check_resources(requests.front().sbatch(folder, settings, ""), requests.front().job.name);
    for (const JobRequest& request : requests) {
      ids.push_back(slurm.submit(request.sbatch(folder, settings, ids.empty() ? "" : ids.back()), request.job.name));
      jobs[ids.size() - 1].id = ids.back();
    }
    before_release();
    ledger.write(folder);
    slurm.release(ids.front());
  } catch (const Error& failure) {
    try {
      slurm.cancel(ids);
      // After a refusal nothing can still be on its way, and the earlier jobs stand as they were.
      if (dynamic_cast<const SlurmUnavailable*>(&failure) == nullptr) {
        ledger.jobs.resize(ledger.jobs.size() - requests.size());
      }
      ledger.write(folder);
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
