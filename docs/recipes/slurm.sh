#!/bin/bash
# One shard for each task of a Slurm array.
#
#   sbatch --wait --array=1-64 slurm.sh 64 shards solution.cpp
#   kinghunt merge shards/shard-*/result.json --out shards/merged
#
#SBATCH --job-name=kinghunt
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=04:00:00
set -euo pipefail
if (($# < 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch --array=1-SHARDS slurm.sh SHARDS FOLDER [ARGUMENTS OF kinghunt verify...]" >&2
  exit 2
fi
# The count is an argument, not the size of the array, so that --array=17 redoes one shard.
count=$1 folder=$2
shift 2

threads=(--threads "${SLURM_CPUS_PER_TASK:-1}")
for argument; do
  case $argument in
    --threads | --threads=*) threads=() ;;
    --) break ;;
  esac
done

exec kinghunt verify --shard "$SLURM_ARRAY_TASK_ID/$count" "${threads[@]}" \
  --out "$folder/shard-$SLURM_ARRAY_TASK_ID" "$@"
