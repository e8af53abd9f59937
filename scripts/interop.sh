#!/usr/bin/env bash
# Mines against real third-party servers: Bitcoin Knots, bcoin and, with --datum, the DATUM gateway.
#
#   scripts/interop.sh [--datum] [--fetch-only] [GoogleTest options]
#
# The servers are unpacked, never installed, in $HASHLAMP_SERVERS (default build/interop-servers), and are
# fetched only if they are not there. They run in a network namespace that has loopback and nothing else.
set -euo pipefail
cd "$(dirname "$0")/.."

servers=$(realpath -m "${HASHLAMP_SERVERS:-build/interop-servers}")

# Debian's stable release has neither server. They come from unstable, on the mirror that apt already uses,
# together with the C library that they were built for.
fetch_debian_servers() {
    local apt=$servers/apt mirror package
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    if [[ -z $mirror ]]; then
        echo "apt knows no Debian mirror. This needs Debian, after one 'apt-get update'." >&2
        exit 1
    fi
    mkdir -p "$apt"/{lists/partial,cache/archives/partial,none}
    : >"$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sid.list"
    cat >"$apt/conf" <<EOF
Dir::Etc::SourceList "$apt/sid.list";
Dir::Etc::SourceParts "$apt/none";
Dir::Cache "$apt/cache";
Dir::State::Lists "$apt/lists";
Dir::State::status "$apt/status";
Debug::NoLocking "true";
#clear APT::Update::Post-Invoke-Success;
EOF
    apt-get -qq -c "$apt/conf" update
    apt-get -qq -c "$apt/conf" install --download-only --no-install-recommends bitcoin-knots datum-gateway
    for package in "$apt"/cache/archives/*.deb; do
        dpkg-deb --extract "$package" "$servers/sid"
    done
    for package in "$apt"/cache/archives/{bitcoin-knots,datum-gateway}_*.deb; do
        dpkg-deb --show "$package"
    done >"$servers/sid.versions"
    rm -r "$apt"
}

fetch_bcoin() {
    mkdir -p "$servers/bcoin"
    npm install --prefix "$servers/bcoin" --ignore-scripts --no-audit --no-fund --loglevel=error bcoin@1.0.2
    # Its chain stays in memory, so its native LevelDB need not be built.
    echo 'module.exports = null;' >"$servers/bcoin/node_modules/bdb/lib/level.js"
    printf 'bcoin\t1.0.2\n' >"$servers/bcoin.versions"
}

fetch_only=false
options=("--gtest_filter=-Datum.*")
for argument in "$@"; do
    case $argument in
    --fetch-only) fetch_only=true ;;
    --datum) options+=("--gtest_filter=*") ;;
    *) options+=("$argument") ;;
    esac
done

[[ -s $servers/sid.versions ]] || fetch_debian_servers
[[ -s $servers/bcoin.versions ]] || fetch_bcoin
cat "$servers"/*.versions
if $fetch_only; then
    exit 0
fi

cmake --build build --target test_interop

isolate=(unshare --net)
((EUID == 0)) || isolate+=(--map-root-user)
if ! "${isolate[@]}" true; then
    echo "The servers run only in a network namespace, and this user may not make one. Try it as root." >&2
    exit 1
fi
HASHLAMP_SERVERS=$servers PATH=$PATH:/usr/sbin:/sbin exec "${isolate[@]}" \
    sh -c 'ip link set lo up && exec "$@"' sh build/bin/test_interop "${options[@]}"
