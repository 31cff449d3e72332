#!/usr/bin/env bash
set -euo pipefail

usage="Usage: ci.sh [--allow-undecided] BOT BASELINE [COMPARE-OPTION...]

Fails if BOT is weaker than BASELINE, or faults. It plays for at most 300 seconds, unless given
--max-seconds; an undecided test fails too, unless allowed. The exit codes are \`flip7 compare\`'s.

Example:
  ci.sh mine/ baseline/ --max-seconds 120 --field champion"

allow_undecided=false
case ${1-} in
--help) echo "$usage" && exit 0 ;;
--allow-undecided) allow_undecided=true && shift ;;
esac
if [[ $# -lt 2 || $1 == -* || $2 == -* ]]; then
    echo "$usage" >&2
    exit 2
fi

status=0
"${FLIP7:-flip7}" compare --no-worse --max-seconds 300 "$@" || status=$?
if [[ $status -eq 3 ]] && $allow_undecided; then
    echo "ci.sh: warning: undecided, which --allow-undecided lets pass; the bot may be weaker" >&2
    status=0
elif [[ $status -eq 3 ]]; then
    echo "ci.sh: undecided, so this fails. Raise --max-seconds or --max-games; trying again with another" \
        "seed until it passes would let a weaker bot through" >&2
fi
exit "$status"
