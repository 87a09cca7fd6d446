/* pair.h in NEON, which every 64-bit Arm has. pair_portable.h says what each function does. */
#ifndef VXS_PAIR_NEON_H
#define VXS_PAIR_NEON_H

#include "base.h"

#include <arm_neon.h>

typedef float64x2_t pair;
typedef uint64x2_t pair_mask;

#define pair_splat vdupq_n_f64
#define pair_first(p) vgetq_lane_f64(p, 0)
#define pair_second(p) vgetq_lane_f64(p, 1)
#define pair_add vaddq_f64
#define pair_sub vsubq_f64
#define pair_mul vmulq_f64
#define pair_div vdivq_f64
#define pair_ceil vrndpq_f64
#define pair_abs vabsq_f64
#define pair_below vcltq_f64
#define pair_at_most vcleq_f64
#define pair_select vbslq_f64
#define mask_and vandq_u64

ALWAYS_INLINE pair pair_of(double first, double second) {
    return vcombine_f64(vdup_n_f64(first), vdup_n_f64(second));
}

ALWAYS_INLINE pair pair_of_ints(int32_t first, int32_t second) {
    return pair_of(first, second);
}

ALWAYS_INLINE pair pair_load(const void *source) {
    return vreinterpretq_f64_u8(vld1q_u8(source));
}

ALWAYS_INLINE pair pair_swap(pair p) {
    return vextq_f64(p, p, 1);
}

/* Not vminq and vmaxq, which choose otherwise between 0 and -0. */
ALWAYS_INLINE pair pair_lesser(pair a, pair b) {
    return pair_select(pair_below(b, a), b, a);
}

ALWAYS_INLINE pair pair_greater(pair a, pair b) {
    return pair_select(pair_below(a, b), b, a);
}

ALWAYS_INLINE void pair_to_ints(pair p, int32_t *first, int32_t *second) {
    int64x2_t both = vcvtq_s64_f64(p);
    *first = (int32_t)vgetq_lane_s64(both, 0);
    *second = (int32_t)vgetq_lane_s64(both, 1);
}

ALWAYS_INLINE pair_mask mask_swap(pair_mask mask) {
    return vextq_u64(mask, mask, 1);
}

ALWAYS_INLINE uint32_t mask_bits(pair_mask mask) {
    return (uint32_t)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}

ALWAYS_INLINE uint32_t spots_within(uint32_t spot, const uint32_t *spots, const int32_t *limits) {
    static const uint32_t bits[] = {1, 2, 4, 8};
    int16x8_t apart =
        vsubq_s16(vreinterpretq_s16_u32(vld1q_u32(spots)), vreinterpretq_s16_u32(vdupq_n_u32(spot)));
    int32x4_t squared =
        vpaddq_s32(vmull_s16(vget_low_s16(apart), vget_low_s16(apart)), vmull_high_s16(apart, apart));
    return vaddvq_u32(vandq_u32(vcltq_s32(squared, vld1q_s32(limits)), vld1q_u32(bits)));
}

ALWAYS_INLINE void store_four_sums(uint32_t *sums, uint32_t base, const uint32_t *offsets) {
    vst1q_u32(sums, vaddq_u32(vdupq_n_u32(base), vld1q_u32(offsets)));
}

#endif
