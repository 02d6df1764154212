#!/bin/bash
# The training job. Resources come from the sbatch command line; docs/cluster.md lists the variables.
echo "corpusmill: training job starts, after ${SLURM_RESTART_COUNT:-0} requeues"
{{ setup }}
cd {{ folder }} || exit 1

# The trainer leaves this mark when it has saved a checkpoint and stopped for a signal.
export CORPUSMILL_REQUEUE_MARK=$PWD/.corpusmill/requeue
rm -f "$CORPUSMILL_REQUEUE_MARK"
{% if ranks > 1 %}export CORPUSMILL_RANKS={{ ranks }}{% else %}unset CORPUSMILL_RANKS{% endif %}

# Slurm signals the ranks itself. This shell must only outlive them.
trap : TERM USR1 USR2
srun --ntasks={{ ranks }} --cpus-per-task={{ cpus }} --kill-on-bad-exit=1 --wait=0 --export=ALL {{ srun_options }} \
  bash -c 'exec "$@" >>logs/{{ stage }}-{{ tasks }}.log 2>&1' rank \
  {{ worker }} "$PWD/.corpusmill/tasks/{{ stage }}/{{ tasks }}.json"
status=$?

# A job that was cancelled or timed out is no longer RUNNING, and must not come back.
if ((status != 0)) && [[ $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  if [[ -e $CORPUSMILL_REQUEUE_MARK ]]; then
    scontrol requeue "$SLURM_JOB_ID"
  else
    echo "corpusmill: a rank has failed"
  fi
fi
exit "$status"
