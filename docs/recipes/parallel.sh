#!/bin/bash
# Proves in shards with GNU parallel, and merges them. Each shard gets one core, or --threads of them.
# Run it again and it redoes only the shards that did not hold.
#
#   parallel.sh 64 shards solution.cpp --radius 6
set -euo pipefail
if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER [ARGUMENTS OF kinghunt verify...]" >&2
  exit 2
fi
count=$1 folder=$2
shift 2

threads=1 arguments=()
while (($# > 0)) && [[ $1 != -- ]]; do
  case $1 in
    --threads) threads=${2:-} && shift $(($# > 1)) ;;
    --threads=*) threads=${1#*=} ;;
    *) arguments+=("$1") ;;
  esac
  shift
done
set -- "${arguments[@]}" "$@"

# Finished shards are good only for the same arguments and the same build of the player. A tiny
# shard names that build, and compiles it once for all the others.
probe=$(mktemp -d)
trap 'rm -rf "$probe"' EXIT
kinghunt verify --shard 10000/10000 --threads "$threads" --out "$probe" "$@" >/dev/null ||
  (($? != 2)) || exit 2
job=$(
  printf '%s\n' "$count" "$@"
  kinghunt --version
  grep -E '^ *"(sha256|submission_sha256|build)":' "$probe/result.json"
)
if [[ -f $folder/job && $(<"$folder/job") != "$job" ]]; then
  echo "$folder holds shards of another proof; remove it or give another folder" >&2
  exit 2
fi
mkdir -p -- "$folder"
printf '%s\n' "$job" >"$folder/job"

# The merge gives the verdict, so a shard's own exit code is not needed here.
jobs=$(($(nproc) / 10#$threads))
seq "$count" | parallel --jobs $((jobs > 0 ? jobs : 1)) --joblog "$folder/joblog" --resume-failed \
  --quote kinghunt verify --shard "{}/$count" --threads "$threads" --out "$folder/shard-{}" "$@" \
  >/dev/null || true

kinghunt merge "$folder"/shard-*/result.json --out "$folder/merged"
