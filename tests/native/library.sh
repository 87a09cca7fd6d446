#!/bin/sh
# The static library as its users meet it. Usage: library.sh LIBRARY
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

${CC:-cc} -std=c11 -Wall -Wextra -Werror -Ishared/include shared/examples/walk.c "$1" -lm -o "$work/walk"
printed=$("$work/walk")
[ "$printed" = "player 4.535 64.000 0.235
cow 3.265 64.000 0.865" ] || fail "The example printed: $printed"

${CXX:-c++} -std=c++11 -Wall -Wextra -Wpedantic -Werror -Ishared/include tests/native/header.cpp "$1" -lm -o "$work/header"
"$work/header" || fail 'The library does not work from C++.'

# By section, since nm's letters do not tell Mach-O's constants from its variables.
variables_in() {
    $objdump -t "$1" | grep -E ' O +(\.bss|\.data|\.data\.rel|\.data\.rel\.local|\*COM\*|__DATA,__(bss|data|common))[[:space:]]' | grep -v ' ltmp' || true
}
objdump=objdump
[ -z "$(variables_in "$1")" ] || fail "The library has global state: $(variables_in "$1")"

mkdir -p "$work/shared/src/base"
cp shared/library.mk "$work/shared"

# Builds a core of one function. Usage: builds_with STATEMENTS [MAKE VARIABLE...]
builds_with() {
    echo "double sqrt(double), floor(double), sin(double), exp(double), cbrt(double), vxs_f(double);
        double vxs_f(double x) { $1; }" >"$work/shared/src/base/f.c"
    shift
    rm -rf "$work/build"
    MAKEFLAGS='' make -s -C "$work" -f shared/library.mk CFLAGS=-O0 "$@" 2>"$work/log"
}

# The checks themselves: they must pass a good core, and catch an inexact call or a variable.
try_checks() {
    built=$work/build/native/libvoxstep.a
    builds_with 'static const double c[] = {1, 2}; return sqrt(floor(c[x > 0]))' "$@" ||
        fail "An exact function is refused: $(cat "$work/log")"
    [ -z "$(variables_in "$built")" ] || fail 'A constant counts as global state.'
    for start in 0 1; do
        builds_with "static double sum = $start; return sum += x" "$@"
        [ -n "$(variables_in "$built")" ] || fail "A variable that starts at $start goes unnoticed."
    done
    for name in sin exp cbrt; do
        ! builds_with "return $name(x)" "$@" && grep -q "may differ between platforms: $name" "$work/log" ||
            fail "A core that calls $name builds."
    done
}

try_checks
if [ "$(uname)" != Darwin ]; then
    objdump=llvm-objdump
    try_checks CC='clang --target=arm64-apple-macos' NM=llvm-nm AR=llvm-ar
fi
echo 'The example, the header in C++ and the checks of symbols passed'
