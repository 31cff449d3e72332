# Bash completion for flip7. Commands, options and bots are read from the program as you type.
# shellcheck shell=bash

_flip7_add() {
    local word
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen "$@" -- "$current")
}

# Readline quotes what it adds, so the quoting typed so far must come off first.
_flip7_add_paths() {
    local current=${current#[\"\']}
    current=${current//\\/}
    compopt -o filenames 2>/dev/null
    _flip7_add "$@"
}

_flip7_add_bots() {
    _flip7_add -W "$("$program" bots 2>/dev/null | awk 'NR > 1 { print $1 }')"
    _flip7_add_paths -f
}

# The words of the first list in the text that ends in "or", as in "a, b or c".
_flip7_add_choices() {
    local list='([a-z]+,[[:space:]]+)*[a-z]+,?[[:space:]]+or[[:space:]]+[a-z]+'
    [[ $1 =~ $list ]] && _flip7_add -W "$(tr -cs '[:lower:]' '\n' <<<"${BASH_REMATCH[0]}" | grep -vx or)"
}

# _flip7_add_values KIND TEXT: the kind is as --help names it, and the text is what it says of it.
_flip7_add_values() {
    case $1 in
    *BOT* | NEW | OLD) _flip7_add_bots ;;
    DIR) _flip7_add_paths -d ;;
    *FILE* | RESULTS*) _flip7_add_paths -f ;;
    SET | LANGUAGE) _flip7_add_choices "$2" ;;
    esac
}

# Sets `kind` and `text` if the flag takes a value.
_flip7_takes_value() {
    local line=$'\n'"  (-., )?$1 ([^ ]+) +([^"$'\n'"]*)"
    [[ $1 =~ ^--[a-z-]+$ && $help =~ $line ]] && kind=${BASH_REMATCH[2]} text=${BASH_REMATCH[3]}
}

# The kind of the argument being typed, from the usage line.
_flip7_add_arguments() {
    local index kinds=() given=0 flag=
    for ((index = 2; index < COMP_CWORD; index++)); do
        case ${COMP_WORDS[index]} in
        =) continue ;;
        -j) flag=--jobs && continue ;;
        -*) flag=${COMP_WORDS[index]} && continue ;;
        esac
        _flip7_takes_value "$flag" || given=$((given + 1))
        flag=
    done
    local usage=${help%%$'\n'*}
    usage=${usage#*"[OPTION...]"}
    read -ra kinds <<<"${usage%% --*}"
    if [[ $usage == *BOT...* ]]; then
        _flip7_add_bots
    elif [[ $usage == *RESULTS...* ]]; then
        _flip7_add_paths -f
    else
        _flip7_add_values "${kinds[given]-}" "${help#*$'\n'}"
    fi
}

_flip7() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 help kind text
    COMPREPLY=()
    if [[ $COMP_CWORD -eq 1 || ($COMP_CWORD -eq 2 && $previous == help) ]]; then
        _flip7_add -W "$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
        [[ $current != -* ]] || _flip7_add -W "--help --version"
        return 0
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
    # Bash splits --flag=value into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $previous != -j ]] || previous=--jobs
    if _flip7_takes_value "$previous"; then
        _flip7_add_values "$kind" "$text"
    elif [[ $current == -* ]]; then
        _flip7_add -W "$(sed -n '/^Options:/,/^$/s/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")"
    else
        _flip7_add_arguments
    fi
    return 0
}

complete -F _flip7 flip7
