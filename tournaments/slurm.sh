#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tournaments/launch.sh
source "$(dirname "${BASH_SOURCE[0]}")/launch.sh"

launch_read "Usage: slurm.sh [--SBATCH-OPTION=VALUE...] DIR SHARDS RUN-ARGUMENT...

Submits \`flip7 run RUN-ARGUMENT...\` as a job array of SHARDS tasks, which keep their games in DIR,
and a job that then writes DIR/standings.out. The run needs a seed. A requeued task goes on where it
stopped, and the same command again plays only what is lacking. Prints the ids of the two jobs.

Example:
  slurm.sh --time=2:00:00 big 200 counter racer mine.py --games 100000000 --seed big" "$@"
launch_need sbatch "run this on a Slurm login node"
launch_prepare

# submit SCRIPT LOG OPTION... prints the job's id. Slurm reads % in a file's name as a pattern.
submit() {
    local id
    id=$(printf '#!/bin/sh\n%s\n' "$1" |
        sbatch --parsable --output="${dir//%/%%}/$2" --open-mode=append "${scheduler_options[@]}" "${@:3}") ||
        launch_fail "sbatch refused the job"
    echo "${id%%;*}"
}

array=$(submit "exec bash $(launch_quote "$dir/shard.sh") \"\$SLURM_ARRAY_TASK_ID\" \"\${SLURM_CPUS_PER_TASK:-1}\"" \
    'shard-%a.log' --job-name=flip7 --array="1-$shards" --requeue)
rm -f "$dir/standings.out" "$dir/standings.log"
# After any ending, so that a lost shard is named instead of leaving this job waiting.
last=$(submit "cd $(launch_quote "$dir") && bash standings.sh >standings.part && mv standings.part standings.out" \
    standings.log --job-name=flip7-standings --dependency="afterany:$array" --cpus-per-task=1)
echo "slurm.sh: job $array plays the shards, and job $last then writes $dir/standings.out" >&2
echo "$array $last"
