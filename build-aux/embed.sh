#!/bin/sh
# Usage: embed.sh NAME ROOT FILE...
# Prints C source that defines NAME, a list of the FILEs (relative to ROOT) as in engine/embedded.h.
set -eu
name=$1
root=$2
shift 2

echo '#include "engine/embedded.h"'
index=0
for file; do
    test -r "$root/$file" || { echo "embed.sh: cannot read $root/$file" >&2; exit 1; }
    echo "static _Alignas(64) const unsigned char bytes_${index}[] = {"
    od -An -v -tu1 "$root/$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo "const EmbeddedFile ${name}[] = {"
index=0
for file; do
    echo "{\"$file\", bytes_$index, sizeof bytes_$index - 1},"
    index=$((index + 1))
done
echo '{NULL, NULL, 0}};'
