#!/bin/sh
# manpage.sh PROGRAM FRAME BOTS-DIR TOURNAMENTS-DIR > PAGE
# Writes the manual page: the frame, with @COMMANDS@ replaced by every command's own --help.
set -eu
program=$1
frame=$2

# Turns one command's help into roff.
# shellcheck disable=SC2016 # The backquotes are the help's own.
describe() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/`\([^`]*\)`/\\fB\1\\fR/g' | awk '
        NR == 1 { print ".SS " $3; sub(/^Usage: flip7 [a-z]+/, "\\fBflip7 " $3 "\\fR"); print; next }
        /^Options:$/ { part = "options"; next }
        /^Examples:$/ { part = "examples"; print ".PP\nExamples:\n.PP\n.RS 2\n.EX"; next }
        /^$/ { is_new_paragraph = 1; next }
        part == "options" {
            match($0, /^  (\\-., )?[^ ]+/)
            flag = substr($0, 3, RLENGTH - 2)
            rest = substr($0, RLENGTH + 1)
            value = match(rest, /^ [^ ]+/) ? substr(rest, 1, RLENGTH) : ""
            rest = substr(rest, length(value) + 1)
            sub(/^ +/, "", rest)
            print ".TP\n\\fB" flag "\\fI" value "\\fR\n\\&" rest
            next
        }
        part == "examples" { print "\\&" substr($0, 3); next }
        { print (is_new_paragraph ? ".PP\n" : "") "\\&" $0; is_new_paragraph = 0 }
        END { if (part == "examples") print ".EE\n.RE" }'
}

# A path as roff that may break after a slash, escaped once more for sed.
show_path() {
    printf '%s\n' "$1" | sed -e 's/\\/\\e/g' -e 's/[- ]/\\&/g' -e 's|/|/\\:|g' -e 's/[\\&|]/\\&/g'
}

version=$("$program" --version)
overview=$("$program" --help)
sed -e "s/@VERSION@/$version/" -e '/^@COMMANDS@$/,$d' "$frame"
for command in $(printf '%s\n' "$overview" | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    help=$("$program" "$command" --help)
    printf '%s\n' "$help" | describe
done
sed -e '1,/^@COMMANDS@$/d' -e "s|@BOTS@|$(show_path "$3")|" -e "s|@TOURNAMENTS@|$(show_path "$4")|" "$frame"
