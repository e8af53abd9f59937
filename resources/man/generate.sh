#!/usr/bin/env bash
# generate.sh PROGRAM TEMPLATE OUTPUT: a compressed man page whose commands and options are the program's own help.
set -euo pipefail
program=$1 template=$2 output=$3
export QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8

to_roff() {
    awk -v commands="$1" -f "$(dirname "$0")/help-to-roff.awk"
}

reference() {
    local help commands
    help=$("$program" --help)
    commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p' <<<"$help")
    if [[ -z $commands ]]; then
        to_roff 0 <<<"$help"
    fi
    for command in $commands; do
        "$program" "$command" --help | to_roff 1
    done
}

{
    sed '/GENERATED FROM/,$d' "$template"
    reference
    sed '1,/GENERATED FROM/d' "$template"
} | gzip -9 --no-name >"$output"
