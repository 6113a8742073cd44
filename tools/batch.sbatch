#!/bin/sh
# One shard of a raypool batch for each task of a Slurm array.
# usage: sbatch --array=0-7 tools/batch.sbatch OPTION...    The options are `raypool batch`'s.
# RAYPOOL names the program. With RAYPOOL_SHARDS=N, task I does shard I modulo N, so that some shards
# can be submitted alone. Otherwise the array's tasks share all the work, or refuse to start.
#SBATCH --job-name=raypool
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --requeue
#SBATCH --open-mode=append

refuse() {
    echo "batch.sbatch: $*" >&2
    exit 2
}

task=${SLURM_ARRAY_TASK_ID:-}
[ -n "$task" ] || refuse "submit this script with --array=0-LAST"
for word; do
    case $word in --shard | --shard=*) refuse "the array chooses the shards; leave out --shard" ;; esac
done
first=${SLURM_ARRAY_TASK_MIN:-0}
last=${SLURM_ARRAY_TASK_MAX:-$((first + ${SLURM_ARRAY_TASK_COUNT:-1} - 1))}

# Any N numbers in a row have N different remainders.
if [ -n "${RAYPOOL_SHARDS:-}" ]; then
    shards=$RAYPOOL_SHARDS
    step=1
    case $shards in *[!0-9]* | 0*) refuse "RAYPOOL_SHARDS must be a whole number from 1" ;; esac
    [ $((last - first)) -lt "$shards" ] ||
        refuse "with RAYPOOL_SHARDS=$shards, number the tasks from 0 to $((shards - 1))"
else
    shards=${SLURM_ARRAY_TASK_COUNT:-1}
    step=${SLURM_ARRAY_TASK_STEP:-1}
    [ "$shards" -ne 2 ] || step=$((last - first))
    # Slurm does not tell a task its place in a list.
    if [ $((first + (shards - 1) * step)) -ne "$last" ] || [ $(((task - first) % step)) -ne 0 ]; then
        refuse "give the tasks as a range, such as --array=0-$((shards - 1)); to submit only some" \
            "shards, set RAYPOOL_SHARDS to the count of all"
    fi
fi
shard=$((task / step % shards))

# With exec, Slurm's SIGTERM reaches raypool. `gpu` fails rather than render on the CPU.
exec "${RAYPOOL:-raypool}" batch --device gpu --shard "$shard/$shards" "$@"
