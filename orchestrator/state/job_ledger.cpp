#include "state/job_ledger.h"

#include "base/checksum.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, name, id, stage, tasks, elements, asked, resources, time_limit, site, released)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobLedger, jobs, submissions, retries_left, waiting, force)

JobLedger JobLedger::read(const RunFolder& folder) {
  const auto state = read_state(folder.state() / "jobs.json");
  return state ? state->get<JobLedger>() : JobLedger{};
}

void JobLedger::write(const RunFolder& folder) const { write_state(folder.state() / "jobs.json", *this); }

std::string site_digest(const Settings& settings) {
  Json site = settings.pick({"site.setup", "site.modules", "site.wrapper", "site.templates", "site.mail_user"});
  // Left out at its default, so that the jobs of versions without it stay current.
  if (!settings.text("site.trainer").empty()) site.update(settings.pick({"site.trainer"}));
  return checksum_of(to_text(site));
}

fs::path slurm_log(const RunFolder& folder, const Job& job, size_t element) {
  const fs::path own = folder.logs() / "slurm" / fmt::format("{}.{}.log", job.name, element);
  return job.is_array() && fs::exists(own) ? own : folder.logs() / "slurm" / (job.name + ".log");
}

}  // namespace corpusmill
