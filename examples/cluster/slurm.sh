#!/usr/bin/env bash
# Counts one shard of N-Queens in each task of a Slurm array. The folder must be on a shared disk.
#
#     job=$(sbatch --parsable --array=0-511 slurm.sh 21 512 results)
#     sbatch --dependency=afterany:${job%%;*} --wrap 'statewalk merge results/*.json'
#
# `afterany` runs the merge even after a failed shard, so that it names what is missing.
# Where there are several clusters, sbatch prints ID;CLUSTER, and only the id is wanted.
# A task that is requeued or submitted again resumes from its checkpoint. The number of shards is an
# argument, not the array's size, so that `--array=17,203` can redo just those two.
# STATEWALK names the binary if it is not on the PATH.
#SBATCH --job-name=queens
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --mem=100M
#SBATCH --requeue
set -euo pipefail

if (($# != 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=0-LAST slurm.sh N SHARDS FOLDER" >&2
    exit 2
fi
n=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
mkdir -p "$folder"

exec "${STATEWALK:-statewalk}" count queens "$n" --shard "$shard/$shards" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --checkpoint "$folder/$shard.checkpoint" \
    --format json >"$folder/$shard.json"
