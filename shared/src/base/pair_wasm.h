/* pair.h in wasm's SIMD. pair_portable.h says what each function does. */
#ifndef VXS_PAIR_WASM_H
#define VXS_PAIR_WASM_H

#include "base.h"

typedef v128_t pair;
typedef v128_t pair_mask;

#define pair_of wasm_f64x2_make
#define pair_splat wasm_f64x2_splat
#define pair_load wasm_v128_load
#define pair_first(p) wasm_f64x2_extract_lane(p, 0)
#define pair_second(p) wasm_f64x2_extract_lane(p, 1)
#define pair_add wasm_f64x2_add
#define pair_sub wasm_f64x2_sub
#define pair_mul wasm_f64x2_mul
#define pair_div wasm_f64x2_div
#define pair_lesser wasm_f64x2_pmin
#define pair_greater wasm_f64x2_pmax
#define pair_ceil wasm_f64x2_ceil
#define pair_abs wasm_f64x2_abs
#define pair_below wasm_f64x2_lt
#define pair_at_most wasm_f64x2_le
#define mask_and wasm_v128_and
#define mask_bits wasm_i64x2_bitmask
#define mask_swap pair_swap

ALWAYS_INLINE pair pair_swap(pair p) {
    return wasm_i64x2_shuffle(p, p, 1, 0);
}

ALWAYS_INLINE pair pair_of_ints(int32_t first, int32_t second) {
    return wasm_f64x2_convert_low_i32x4(wasm_i32x4_replace_lane(wasm_i32x4_splat(first), 1, second));
}

ALWAYS_INLINE void pair_to_ints(pair p, int32_t *first, int32_t *second) {
    pair shifted = pair_add(p, pair_splat(ROUNDER));
    *first = wasm_i32x4_extract_lane(shifted, 0);
    *second = wasm_i32x4_extract_lane(shifted, 2);
}

ALWAYS_INLINE pair pair_select(pair_mask mask, pair chosen, pair otherwise) {
    return wasm_v128_bitselect(chosen, otherwise, mask);
}

ALWAYS_INLINE uint32_t spots_within(uint32_t spot, const uint32_t *spots, const int32_t *limits) {
    v128_t apart = wasm_i16x8_sub(wasm_v128_load(spots), wasm_i32x4_splat((int32_t)spot));
    return wasm_i32x4_bitmask(wasm_i32x4_lt(wasm_i32x4_dot_i16x8(apart, apart), wasm_v128_load(limits)));
}

ALWAYS_INLINE void store_four_sums(uint32_t *sums, uint32_t base, const uint32_t *offsets) {
    wasm_v128_store(sums, wasm_i32x4_add(wasm_i32x4_splat((int32_t)base), wasm_v128_load(offsets)));
}

#endif
