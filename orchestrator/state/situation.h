#pragma once

#include "state/run_status.h"

namespace corpusmill {

/// A run together with all that is known of it at one moment. Its parts point into each other, so it stays in place.
struct Situation {
  Situation(Run planned, const QueueSnapshot& queue, bool local_run_active, size_t redo_from = SIZE_MAX)
      : run(std::move(planned)),
        ledger(JobLedger::read(run.folder)),
        assessment(assess(run, redo_from)),
        status(task_statuses(run, assessment, ledger, queue, local_run_active)) {}
  Situation(const Situation&) = delete;
  Situation& operator=(const Situation&) = delete;

  Run run;
  JobLedger ledger;
  Assessment assessment;
  RunStatus status;
};

}  // namespace corpusmill
