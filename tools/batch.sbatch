#!/bin/sh
# One shard of a raypool batch for each task of a Slurm array.
# usage: sbatch --array=0-7 tools/batch.sbatch OPTION...    The options are `raypool batch`'s.
# RAYPOOL names the program. To submit only some tasks again, set RAYPOOL_SHARDS to the full count.
#SBATCH --job-name=raypool
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --requeue
#SBATCH --open-mode=append

task=${SLURM_ARRAY_TASK_ID:?submit this script with --array=0-LAST}
shards=${RAYPOOL_SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# With exec, Slurm's SIGTERM reaches raypool. `gpu` fails rather than render on the CPU.
exec "${RAYPOOL:-raypool}" batch --device gpu --shard "$task/$shards" "$@"
