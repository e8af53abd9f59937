#!/usr/bin/env bash
# Installs whatever is missing of the Debian packages in the named lists, e.g. "build" for packages/build.txt.
set -euo pipefail
cd "$(dirname "$0")/packages"

mapfile -t wanted < <(sed -e 's/\s*#.*//' -e '/^$/d' "${@/%/.txt}" | sort -u)

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Going on as if it had its equivalents of: ${wanted[*]}" >&2
    exit 0
fi

# A package that another provides counts as installed: NodeSource's nodejs provides npm, and conflicts with it.
installed() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/([^)]*)//g; s/^installed //p' | tr -s ', ' '\n' | sort -u
}

mapfile -t missing < <(comm -13 <(installed) <(printf '%s\n' "${wanted[@]}"))
((${#missing[@]})) || exit 0

echo "Installing missing packages: ${missing[*]}" >&2
apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --option DPkg::Lock::Timeout=600)
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
# One broken third-party source fails the update, though the lists that matter have arrived.
"${apt[@]}" update >&2 || echo "Some package lists could not be updated; trying with the others." >&2
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
