#!/bin/sh
# Flags that change floating-point results must be refused: by the compiler, or else by vxs_world_create.
# Usage: unsafe-builds.sh LIBRARY
set -eu
library=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo '#include <stdio.h>
#include <voxstep.h>
int main(void) {
    vxs_world_def def = vxs_default_world_def();
    vxs_world *world;
    vxs_status status = vxs_world_create(&def, &world);
    return puts(status == VXS_OK ? "accepted" : status == VXS_UNSAFE_BUILD ? "refused" : "broken") < 0;
}' | ${CC:-cc} -Ishared/include -c -x c - -o "$work/main.o"

# maths.c has both guards, so the rest can come from the library. Usage: expect VERDICT COMPILER [FLAG...]
expect() {
    wanted=$1
    shift
    if "$@" -std=c11 -O2 -Ishared/include -c shared/src/base/maths.c -o "$work/maths.o" 2>"$work/log"; then
        ${CC:-cc} "$work/main.o" "$work/maths.o" "$library" -lm -o "$work/program"
        verdict=$("$work/program")
    elif grep -q 'Voxstep needs plain IEEE doubles' "$work/log"; then
        verdict=refused
    else
        verdict="broken: $(cat "$work/log")"
    fi
    [ "$verdict" = "$wanted" ] || { echo "A build with $* is $verdict" >&2; failed=1; }
}

# As a compiler that tells nothing: it leaves only the test in vxs_world_create.
no_guard='-DVXS_FLOAT_CONTRACT_H -include float.h'
failed=0
for compiler in "${CC:-cc}" clang; do
    compiler="$compiler -ffp-contract=off"
    for guard in '' "$no_guard"; do
        expect accepted $compiler $guard -fno-math-errno -fno-trapping-math
        for flags in -ffast-math '-ffast-math -fno-finite-math-only' -funsafe-math-optimizations -ffinite-math-only \
            '-fassociative-math -fno-signed-zeros -fno-trapping-math' -freciprocal-math -fno-signed-zeros; do
            expect refused $compiler $guard $flags
        done
    done
    # What MSVC defines under /fp:fast and /fp:contract.
    expect refused $compiler -D_M_FP_FAST
    expect refused $compiler -D_M_FP_CONTRACT
    if grep -qsw fma /proc/cpuinfo; then expect refused $compiler $no_guard -mfma -ffp-contract=fast; fi
done

# GCC's vectoriser would fuse the sums that turn a player's controls into a direction.
if [ "$(uname -m)" = x86_64 ]; then
    ${CC:-cc} -std=c11 -O2 -march=skylake-avx512 -ffp-contract=off -Ishared/include -S shared/src/bodies/moving.c -o "$work/moving.s"
    if grep -E 'vfn?m(add|sub)' "$work/moving.s" >&2; then failed=1; fi
fi
if grep -qsw fma /proc/cpuinfo; then expect refused clang -mfma -ffp-contract=fast; fi
expect refused clang -ffp-contract=off -fno-honor-nans
[ $failed = 0 ] && echo 'Every unsafe build was refused'
