#!/usr/bin/env bash
set -euo pipefail
# shellcheck source=tournaments/launch.sh
source "$(dirname "${BASH_SOURCE[0]}")/launch.sh"

launch_read "Usage: parallel.sh [--PARALLEL-OPTION=VALUE...] DIR SHARDS RUN-ARGUMENT...

Plays \`flip7 run RUN-ARGUMENT...\` in SHARDS parts with GNU parallel, keeps them in DIR, and
prints the standings. The run needs a seed. The same command again plays only what is lacking.

Example:
  parallel.sh --sshlogin=:,node1,node2 big 64 counter racer mine.py --games 1000000 --seed big" "$@"
launch_need parallel "install GNU parallel"
launch_prepare

# Whole commands go in, since parallel would replace any {} in a command given as its argument.
commands() {
    local shard script
    script=$(launch_quote "$dir/shard.sh")
    for ((shard = 1; shard <= shards; shard++)); do
        printf 'bash %s%d >>%s2>&1\0' "$script" "$shard" "$(launch_quote "$dir/shard-$shard.log")"
    done
}

status=0
commands | parallel --null ${scheduler_options[@]+"${scheduler_options[@]}"} || status=5
[[ $status -eq 0 ]] || echo "parallel.sh: not every shard finished; see $dir/shard-*.log, and run this again" >&2
bash "$dir/standings.sh"
exit "$status"
