#!/usr/bin/env bash
# What slurm.sh and parallel.sh share. A launcher calls launch_read and launch_prepare, and then has its
# scheduler run `bash DIR/shard.sh I` for each shard and `bash DIR/standings.sh` at the end.
# They must run under macOS's Bash 3.2, where `set -u` takes an empty array for an unset one. So an array that
# may be empty is written ${name[@]+"${name[@]}"}.
# shellcheck disable=SC2034 # The launchers use the variables set here.

launch_fail() {
    printf '%s: %s\n' "${0##*/}" "$1" >&2
    exit 2
}

# Quotes words for any POSIX shell.
launch_quote() {
    local word quote=\' escaped="'\\''"
    for word; do
        word=${word//$quote/$escaped}
        printf "'%s' " "$word"
    done
}

launch_need() {
    command -v "$1" >/dev/null || launch_fail "$1 is not on PATH; $2"
}

# launch_read USAGE ARGUMENT... sets scheduler_options, dir, shards and run.
launch_read() {
    local usage=$1
    shift
    scheduler_options=()
    while [[ ${1-} == -* ]]; do
        [[ $1 != --help ]] || { echo "$usage" && exit 0; }
        scheduler_options+=("$1")
        shift
    done
    [[ $# -ge 3 ]] || launch_fail "too few arguments"$'\n'"$usage"
    [[ $2 =~ ^[1-9][0-9]{0,6}$ ]] ||
        launch_fail "SHARDS must be a whole number from 1, not '$2'; write the scheduler's options as --NAME=VALUE"
    dir=$1 shards=$2 run=("${@:3}")
    [[ $dir == /* ]] || dir=$PWD/$dir
    local word
    for word in "${run[@]}"; do
        case ${word%%=*} in
        --shard | --out | --resume) launch_fail "leave out ${word%%=*}: the launcher sets it for each shard" ;;
        esac
    done
}

# The id in a results file's header; nothing if that is not whole.
launch_run_id() {
    local header
    if IFS= read -r header <"$1" && [[ $header =~ \"run\":\"([0-9a-f]+)\" ]]; then
        echo "${BASH_REMATCH[1]}"
    fi
}

# Plays one block here, so that a mistake shows before anything is queued and every build is done once.
launch_rehearse() {
    local rehearsal=$dir/rehearsal.$$ status=0 messages file id earlier
    messages=$("$flip7" run --jobs 1 --shard "1/$shards" --out "$rehearsal" "${run[@]}" --games 1 \
        2>&1 >/dev/null) || status=$?
    if [[ $status -ne 0 ]]; then
        rm -f "$rehearsal"
        echo "$messages" >&2
        exit "$status"
    fi
    id=$(launch_run_id "$rehearsal")
    rm "$rehearsal"
    for file in "$dir"/shard-*.jsonl; do
        [[ ! -e $file ]] || earlier=$(launch_run_id "$file")
        [[ ${earlier:-$id} == "$id" ]] ||
            launch_fail "$file is from another run: the seed, the rules or a bot differs. Put that back, or use a new folder"
    done
}

# launch_shard I [JOBS] plays what the shard's file lacks.
launch_shard() {
    local file=$dir/shard-$1-of-$shards.jsonl how=--out
    if [[ -e $file ]]; then
        # Without a whole header it holds no game, and cannot be resumed.
        if IFS= read -r _ <"$file"; then how=--resume; else rm "$file"; fi
    fi
    exec "$flip7" run --jobs "${2:-1}" --shard "$1/$shards" "$how" "$file" "${run[@]}" >/dev/null
}

launch_standings() {
    local file word files=() format=()
    for file in "$dir"/shard-*.jsonl; do
        if [[ -e $file ]] && IFS= read -r _ <"$file"; then files+=("$file"); fi
    done
    for word in "${run[@]}"; do
        [[ $word != --json && $word != --csv ]] || format=("$word")
    done
    [[ ${#files[@]} -gt 0 ]] || launch_fail "no shard has started, so there are no standings"
    "$flip7" standings ${format[@]+"${format[@]}"} "$@" "${files[@]}"
}

# Writes DIR/NAME.sh to stand alone. It is moved into place, since an earlier launch may be running it.
launch_write() {
    {
        printf '#!/usr/bin/env bash\nset -euo pipefail\ncd %q\n' "$PWD"
        declare -p flip7 dir shards run
        declare -f launch_fail "launch_$1"
        echo "launch_$1 \"\$@\""
    } >"$dir/$1.sh.$$"
    mv "$dir/$1.sh.$$" "$dir/$1.sh"
}

launch_prepare() {
    flip7=$(command -v "${FLIP7:-flip7}") || launch_fail "cannot find ${FLIP7:-flip7}; put it on PATH, or set FLIP7"
    [[ $flip7 == /* ]] || flip7=$PWD/$flip7
    mkdir -p "$dir"
    launch_rehearse
    launch_write shard
    launch_write standings
}
