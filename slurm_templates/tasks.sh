#!/bin/bash
# One element of a stage's job array. Resources come from the sbatch command line; docs/cluster.md lists the variables.
{{ setup }}
cd {{ folder }} || exit 1

tasks=({{ tasks }})
status=0
for ((i = ${SLURM_ARRAY_TASK_ID:-0}; i < ${#tasks[@]}; i += {{ elements }})); do
  # One bad task must not keep the others of this element from running.
  {{ worker }} "$PWD/.corpusmill/tasks/{{ stage }}/${tasks[i]}.json" >>"logs/{{ stage }}-${tasks[i]}.log" 2>&1 || status=1
done
exit "$status"
