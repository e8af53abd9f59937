#!/usr/bin/env bash
# manual_test.sh CLI MAN_PAGE: both are made by parsing the help, so a change to its layout must not lose anything.
set -euo pipefail
cli=$1
page=$(gzip -cd "$2" | sed -e 's/\\f[BIR]//g' -e 's/\\&//g' -e 's/\\-/-/g')
# shellcheck source=resources/completion/hashlamp-cli.bash
source "$(dirname "$0")/../../resources/completion/hashlamp-cli.bash"

completions() {
    COMP_WORDS=("$cli" "$@") COMP_CWORD=$# COMPREPLY=()
    _hashlamp_cli "$cli" "${!#}"
    printf '%s\n' "${COMPREPLY[@]}"
}

# expect WORD WHERE TEXT
expect() {
    grep -qE -- "(^| )$1(,| |$)" <<<"$3" || { echo "'$1' is missing from $2:"$'\n'"$3" && exit 1; }
}

commands=$(completions "" | grep -v '^-')
for command in mine devices scan bench tune grind doctor import; do
    expect "$command" "the completed commands" "$commands"
done

for command in $commands; do
    # The terms of the command's own subsection.
    terms=$(awk -v name="$command" '/^\.S[SH] / { inside = $2 == name } inside && term; { term = /^\.TP/ }' <<<"$page")
    offered=$(completions "$command" -)
    options=$("$cli" "$command" --help | grep -oE -- '^  -[^<]*' | sed -E 's/^  //; s/  .*//; s/,//g')
    expect --json "the help of $command" "$options"
    for option in $options; do
        expect "$option" "the man page of $command" "$terms"
        expect "$option" "the completions of $command" "$offered"
    done
done
