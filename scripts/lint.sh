#!/usr/bin/env bash
# Runs every linter; any finding fails. With --format, rewrites the C++ sources' formatting instead.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files --cached --others --exclude-standard -- "$@" | while IFS= read -r file; do
        [[ ! -f $file ]] || printf '%s\0' "$file"
    done
}

if [[ ${1:-} == --format ]]; then
    files '*.cpp' '*.h' | xargs -0 clang-format -i
    exit
fi

echo "clang-format"
files '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror

echo "shellcheck"
files dev .ci/run '*.sh' '*.bash' 'packaging/linux/debian/p*' | xargs -0 shellcheck --external-sources

echo "desktop entry and AppStream data"
desktop-file-validate resources/linux/hashlamp.desktop
appstreamcli validate --no-net resources/linux/*.metainfo.xml

echo "clang-tidy"
cmake --preset release --log-level=WARNING >/dev/null
# Every translation unit but those that Qt's tools generate. A unity file stands for its folder's sources.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/compile_commands.json | grep -v -e _autogen/ -e /qrc_ | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build --quiet --config-file=.clang-tidy \
        --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'warnings\? generated\.$' >&2)
