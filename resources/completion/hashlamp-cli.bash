# Bash completion for hashlamp-cli. Commands and options are read from the program's own help.

_hashlamp_cli() {
    local program=${1/#\~/$HOME} word=$2 words
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n 's/^  \([a-z][^ ]*\).*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(\(-[^ ,]*, \)*-[^ ]*\).*/\1/p' | tr -d ,)
    else
        return # Bash then offers file names.
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _hashlamp_cli hashlamp-cli
