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
[ "$printed" = "player 4.367 64.000 0.233
cow 3.261 64.000 0.867" ] || fail "The example printed: $printed"

${CXX:-c++} -std=c++11 -Wall -Wextra -Wpedantic -Werror -Ishared/include tests/native/header.cpp "$1" -lm -o "$work/header"
"$work/header" || fail 'The library does not work from C++.'

writable=$(nm "$1" | grep -E ' [BbCS] ' || true)
[ -z "$writable" ] || fail "The library has global state: $writable"

# A core of one file builds while it calls an exact function of libm, and no longer when it calls another.
mkdir -p "$work/shared/src"
cp shared/library.mk "$work/shared"
builds_with() {
    printf '#include <math.h>\ndouble vxs_f(double x);\ndouble vxs_f(double x) { return %s; }\n' "$1" >"$work/shared/src/f.c"
    rm -rf "$work/build"
    MAKEFLAGS='' make -s -C "$work" -f shared/library.mk CFLAGS=-O0 2>"$work/log"
}
builds_with 'sqrt(floor(x))' || fail "An exact function is refused: $(cat "$work/log")"
for name in sin exp cbrt; do
    ! builds_with "$name(x)" && grep -q "may differ between platforms: $name" "$work/log" || fail "A core that calls $name builds."
done
echo 'The example, the header in C++ and the check for inexact calls passed'
