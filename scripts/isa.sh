#!/bin/bash
# Compiles the kernel for AMD GPUs with clang, and prints its instruction and register counts. No card is needed.
#
#   scripts/isa.sh [-o FOLDER] [KERNEL.cl...]
#
# -o keeps the assembly. Each KERNEL.cl, a classic kernel as bfgminer ships them, is counted too.
set -euo pipefail

kernels=$(dirname "$0")/../kernels
clang=${CLANG:-clang-14}
libclc=${LIBCLC:-/usr/lib/clc}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
output=$scratch
if [[ ${1:-} == -o ]]; then
    output=${2:?-o needs a folder}
    mkdir -p "$output"
    shift 2
fi

is_vliw() {
    [[ $1 == cypress || $1 == cayman ]]
}

# compile TARGET SOURCE ASSEMBLY OPTION...
compile() {
    local triple=amdgcn-mesa-mesa3d library=tahiti-amdgcn-mesa-mesa3d.bc
    if is_vliw "$1"; then
        triple=r600-- library=$1-r600--.bc
    fi
    timeout 120 "$clang" -x cl -O3 -w -target "$triple" -mcpu="$1" -nogpulib -Xclang -finclude-default-header \
        -Xclang -mlink-builtin-bitcode -Xclang "$libclc/$library" "${@:4}" -S "$2" -o "$3"
}

# Prints the instructions of the whole kernel, those of its hot loop, and its vector registers. On VLIW chips an
# instruction is a group, whose last slot is starred; on the others only vector instructions count.
count() {
    awk -v vliw="$(is_vliw "$1" && echo 1)" -f "$(dirname "$0")/isa.awk" "$2"
}

# report TARGET NAME SOURCE OPTION...
report() {
    local assembly=$output/$2-$1.s whole loop registers
    if compile "$1" "$3" "$assembly" "${@:4}" 2>"$scratch/log"; then
        read -r whole loop registers < <(count "$1" "$assembly")
        printf '%-8s %-18s %6s %9s %10s\n' "$1" "$2" "$whole" "$loop" "$registers"
    else
        printf '%-8s %-18s does not compile: %s\n' "$1" "$2" "$(grep -m1 -i error "$scratch/log" || head -1 "$scratch/log")"
        [[ $2 != hashlamp-* ]]
    fi
}

echo "cypress, cayman: VLIW groups for two nonces. tahiti, gfx1030: vector instructions for one."
printf '%-8s %-18s %6s %9s %10s\n' target kernel whole "hot loop" registers
for target in cypress cayman tahiti gfx1030; do
    # This compiler has no global atomics for the VLIW chips.
    if is_vliw $target; then width=2 hits=flags; else width=1 hits=list; fi
    (cd "$kernels" && cat word.cl primitives/builtins.cl sha256.cl hits/$hits.cl search.cl) >"$scratch/search.cl"
    options=("-DWIDTH=$width" -DGROUP_SIZE=256 -DMAX_VERSIONS=128 -DHIT_CAPACITY=2047 -DHIT_SLOTS=128)
    report $target hashlamp-fixed "$scratch/search.cl" "${options[@]}" -DROLLING=0
    report $target hashlamp-rolling "$scratch/search.cl" "${options[@]}" -DROLLING=1
    for file in "$@"; do
        report $target "$(basename "$file" .cl)" "$file" "-DVECTORS$width" -DWORKSIZE=256 "-DWORKVEC=$((256 * width))"
    done
done
