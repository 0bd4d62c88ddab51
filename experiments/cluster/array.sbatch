#!/bin/sh
# One shard of an experiment for each task of a Slurm array, which counts from 1:
#
#   sbatch --wait --array=1-8 array.sbatch shards run
#   experiment merge shards/* --out report
#
# The first argument is a folder that every node can reach, and the rest are
# those of experiment. Every node needs the same build of it on its PATH.
# To go on after a failure, submit the same line again: finished trials are kept.
#SBATCH --job-name=gai-lab
#SBATCH --requeue
set -eu
folder=$1
shift
exec experiment "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
  --workers "${SLURM_CPUS_PER_TASK:-1}" --out "$folder/$SLURM_ARRAY_TASK_ID"
