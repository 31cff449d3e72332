#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tournaments/launch.sh
source "$(dirname "${BASH_SOURCE[0]}")/launch.sh"

launch_read "Usage: slurm.sh [--SBATCH-OPTION=VALUE...] DIR SHARDS RUN-ARGUMENT...

Submits \`flip7 run RUN-ARGUMENT...\` as a job array of SHARDS tasks, which keep their games in DIR,
and a job that then writes DIR/standings.out. The run needs a seed. A requeued task goes on where it
stopped, and the same command again plays only what is lacking. Prints the ids of the two jobs.

sbatch's options go to both jobs, but for --array. --array=%N runs at most N tasks at a time, and
--array=3,7 only those shards.

Example:
  slurm.sh --time=2:00:00 big 200 counter racer mine.py --games 100000000 --seed big" "$@"
launch_need sbatch "run this on a Slurm login node"

# Sets tasks, and leaves in shared the options for both jobs. Slurm takes any unique start of an option's name.
tasks=${SBATCH_ARRAY_INX-} shared=()
unset SBATCH_ARRAY_INX
for option in ${scheduler_options[@]+"${scheduler_options[@]}"}; do
    case $option in
    --ar=* | --arr=* | --arra=* | --array=*) tasks=${option#*=} ;;
    -a?*) tasks=${option#-a} ;;
    *) shared+=("$option") ;;
    esac
done
[[ ${tasks%%\%*} ]] || tasks=1-$shards$tasks
range='[1-9][0-9]{0,6}(-[1-9][0-9]{0,6}(:[1-9][0-9]*)?)?'
pattern="^$range(,$range)*(%[1-9][0-9]*)?\$"
[[ $tasks =~ $pattern ]] ||
    launch_fail "--array=$tasks is no list of shards from 1 to $shards; to run N at a time, write --array=%N"
IFS=,- read -ra numbers <<<"${tasks%%\%*}"
for number in "${numbers[@]}"; do
    [[ ${number%%:*} -le $shards ]] || launch_fail "--array=$tasks names shard ${number%%:*}, but there are only $shards"
done
launch_prepare

# submit SCRIPT NAME LOG OPTION... prints the job's id. The user's options win over those before them.
# Slurm reads % in a file's name as a pattern.
submit() {
    local id folder=${dir//\%/%%}
    id=$(printf '#!/bin/sh\n%s\n' "$1" |
        sbatch --parsable --job-name="$2" --output="$folder/$3" --open-mode=append --requeue \
            ${shared[@]+"${shared[@]}"} "${@:4}") || launch_fail "sbatch refused the job"
    echo "${id%%;*}"
}

array=$(submit "exec bash $(launch_quote "$dir/shard.sh") \"\$SLURM_ARRAY_TASK_ID\" \"\${SLURM_CPUS_PER_TASK:-1}\"" \
    flip7 'shard-%a.log' --array="$tasks")
rm -f "$dir/standings.out" "$dir/standings.log"
# After any ending, so that a lost shard is named instead of leaving this job waiting.
last=$(submit "cd $(launch_quote "$dir") && bash standings.sh >standings.part && mv standings.part standings.out" \
    flip7-standings standings.log --dependency="afterany:$array" --cpus-per-task=1)
echo "slurm.sh: job $array plays the shards, and job $last then writes $dir/standings.out" >&2
echo "$array $last"
