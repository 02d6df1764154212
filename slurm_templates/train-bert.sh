#!/bin/bash
# The training job. Resources come from the sbatch command line; docs/cluster.md lists the variables.
{{ setup }}
cd {{ folder }} || exit 1

# With exec, the trainer itself gets Slurm's SIGTERM, and saves a checkpoint before it stops.
exec {{ worker }} "$PWD/.corpusmill/tasks/{{ stage }}/{{ tasks }}.json" >>"logs/{{ stage }}-{{ tasks }}.log" 2>&1
