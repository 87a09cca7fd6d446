/* Two doubles at once: one SIMD register in wasm, two plain numbers elsewhere, with the same results. */
#ifndef VXS_PAIR_H
#define VXS_PAIR_H

#include "base.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

typedef v128_t pair;
typedef v128_t pair_mask;

#define pair_of wasm_f64x2_make
#define pair_splat wasm_f64x2_splat
#define pair_load wasm_v128_load
#define pair_store wasm_v128_store
#define pair_first(p) wasm_f64x2_extract_lane(p, 0)
#define pair_second(p) wasm_f64x2_extract_lane(p, 1)
#define pair_add wasm_f64x2_add
#define pair_sub wasm_f64x2_sub
#define pair_mul wasm_f64x2_mul
#define pair_lesser wasm_f64x2_pmin
#define pair_greater wasm_f64x2_pmax
#define pair_abs wasm_f64x2_abs
#define pair_below wasm_f64x2_lt
#define pair_at_most wasm_f64x2_le
#define mask_and wasm_v128_and
#define mask_both(mask) (wasm_i64x2_bitmask(mask) == 3)
#define mask_bits wasm_i64x2_bitmask
#define pair_div wasm_f64x2_div
#define pair_sqrt wasm_f64x2_sqrt
#define pair_ceil wasm_f64x2_ceil
/* For whole numbers. */
#define pair_first_int(p) wasm_i32x4_extract_lane(pair_add(p, pair_splat(ROUNDER)), 0)
#define pair_second_int(p) wasm_i32x4_extract_lane(pair_add(p, pair_splat(ROUNDER)), 2)

#define mask_swap pair_swap

ALWAYS_INLINE pair pair_swap(pair p) {
    return wasm_i64x2_shuffle(p, p, 1, 0);
}

ALWAYS_INLINE pair pair_of_ints(int32_t first, int32_t second) {
    return wasm_f64x2_convert_low_i32x4(wasm_i32x4_replace_lane(wasm_i32x4_splat(first), 1, second));
}

ALWAYS_INLINE pair pair_select(pair_mask mask, pair chosen, pair otherwise) {
    return wasm_v128_bitselect(chosen, otherwise, mask);
}

#else

typedef struct pair {
    double first, second;
} pair;

typedef struct pair_mask {
    unsigned first, second;
} pair_mask;

ALWAYS_INLINE pair pair_of(double first, double second) {
    return (pair){first, second};
}

ALWAYS_INLINE pair pair_of_ints(int32_t first, int32_t second) {
    return (pair){first, second};
}

ALWAYS_INLINE pair pair_swap(pair p) {
    return (pair){p.second, p.first};
}

ALWAYS_INLINE pair pair_splat(double value) {
    return (pair){value, value};
}

ALWAYS_INLINE pair pair_load(const void *source) {
    pair p;
    memcpy(&p, source, sizeof p);
    return p;
}

ALWAYS_INLINE void pair_store(void *target, pair p) {
    memcpy(target, &p, sizeof p);
}

ALWAYS_INLINE double pair_first(pair p) {
    return p.first;
}

ALWAYS_INLINE double pair_second(pair p) {
    return p.second;
}

ALWAYS_INLINE pair pair_add(pair a, pair b) {
    return (pair){a.first + b.first, a.second + b.second};
}

ALWAYS_INLINE pair pair_sub(pair a, pair b) {
    return (pair){a.first - b.first, a.second - b.second};
}

ALWAYS_INLINE pair pair_mul(pair a, pair b) {
    return (pair){a.first * b.first, a.second * b.second};
}

ALWAYS_INLINE pair pair_div(pair a, pair b) {
    return (pair){a.first / b.first, a.second / b.second};
}

ALWAYS_INLINE pair pair_sqrt(pair p) {
    return (pair){sqrt(p.first), sqrt(p.second)};
}

ALWAYS_INLINE pair pair_ceil(pair p) {
    return (pair){-floor_to_int(-p.first), -floor_to_int(-p.second)};
}

ALWAYS_INLINE int32_t pair_first_int(pair p) {
    return (int32_t)p.first;
}

ALWAYS_INLINE int32_t pair_second_int(pair p) {
    return (int32_t)p.second;
}

ALWAYS_INLINE uint32_t mask_bits(pair_mask mask) {
    return mask.first | mask.second << 1;
}

ALWAYS_INLINE pair pair_lesser(pair a, pair b) {
    return (pair){lesser(a.first, b.first), lesser(a.second, b.second)};
}

ALWAYS_INLINE pair pair_greater(pair a, pair b) {
    return (pair){greater(a.first, b.first), greater(a.second, b.second)};
}

ALWAYS_INLINE pair pair_abs(pair p) {
    return (pair){fabs(p.first), fabs(p.second)};
}

ALWAYS_INLINE pair_mask pair_below(pair a, pair b) {
    return (pair_mask){a.first < b.first, a.second < b.second};
}

ALWAYS_INLINE pair_mask pair_at_most(pair a, pair b) {
    return (pair_mask){a.first <= b.first, a.second <= b.second};
}

ALWAYS_INLINE pair_mask mask_and(pair_mask a, pair_mask b) {
    return (pair_mask){a.first & b.first, a.second & b.second};
}

ALWAYS_INLINE bool mask_both(pair_mask mask) {
    return mask.first & mask.second;
}

ALWAYS_INLINE pair_mask mask_swap(pair_mask mask) {
    return (pair_mask){mask.second, mask.first};
}

ALWAYS_INLINE pair pair_select(pair_mask mask, pair chosen, pair otherwise) {
    return (pair){mask.first ? chosen.first : otherwise.first,
                  mask.second ? chosen.second : otherwise.second};
}

#endif
#endif
