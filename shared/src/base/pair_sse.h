/* pair.h in SSE2, which every x86-64 has. pair_portable.h says what each function does. */
#ifndef VXS_PAIR_SSE_H
#define VXS_PAIR_SSE_H

#include "base.h"

#include <emmintrin.h>

typedef __m128d pair;
typedef __m128d pair_mask;

#define pair_of _mm_setr_pd
#define pair_splat _mm_set1_pd
#define pair_first _mm_cvtsd_f64
#define pair_add _mm_add_pd
#define pair_sub _mm_sub_pd
#define pair_mul _mm_mul_pd
#define pair_div _mm_div_pd
#define pair_lesser(a, b) _mm_min_pd(b, a)
#define pair_greater(a, b) _mm_max_pd(b, a)
#define pair_abs(p) _mm_andnot_pd(pair_splat(-0.0), p)
#define pair_below _mm_cmplt_pd
#define pair_at_most _mm_cmple_pd
#define mask_and _mm_and_pd
#define mask_bits(mask) ((uint32_t)_mm_movemask_pd(mask))
#define mask_swap pair_swap

ALWAYS_INLINE pair pair_load(const void *source) {
    return _mm_castsi128_pd(_mm_loadu_si128(source));
}

ALWAYS_INLINE pair pair_swap(pair p) {
    return _mm_shuffle_pd(p, p, 1);
}

ALWAYS_INLINE double pair_second(pair p) {
    return pair_first(_mm_unpackhi_pd(p, p));
}

ALWAYS_INLINE pair pair_of_ints(int32_t first, int32_t second) {
    return _mm_cvtepi32_pd(_mm_unpacklo_epi32(_mm_cvtsi32_si128(first), _mm_cvtsi32_si128(second)));
}

#ifdef __SSE4_1__
#include <smmintrin.h>
#define pair_ceil _mm_ceil_pd
#else
/* SSE2 cannot round up, so this rounds to the nearest and adds 1 where that was down. */
ALWAYS_INLINE pair pair_ceil(pair p) {
    pair nearest = pair_sub(pair_add(p, pair_splat(ROUNDER)), pair_splat(ROUNDER));
    return pair_add(nearest, _mm_and_pd(pair_below(nearest, p), pair_splat(1)));
}
#endif

ALWAYS_INLINE void pair_to_ints(pair p, int32_t *first, int32_t *second) {
    *first = _mm_cvttsd_si32(p);
    *second = _mm_cvttsd_si32(_mm_unpackhi_pd(p, p));
}

ALWAYS_INLINE pair pair_select(pair_mask mask, pair chosen, pair otherwise) {
    return _mm_or_pd(_mm_and_pd(mask, chosen), _mm_andnot_pd(mask, otherwise));
}

ALWAYS_INLINE uint32_t spots_within(uint32_t spot, const uint32_t *spots, const int32_t *limits) {
    __m128i apart = _mm_sub_epi16(_mm_loadu_si128((const void *)spots), _mm_set1_epi32((int32_t)spot));
    __m128i near = _mm_cmplt_epi32(_mm_madd_epi16(apart, apart), _mm_loadu_si128((const void *)limits));
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(near));
}

ALWAYS_INLINE void store_four_sums(uint32_t *sums, uint32_t base, const uint32_t *offsets) {
    _mm_storeu_si128((void *)sums,
                     _mm_add_epi32(_mm_set1_epi32((int32_t)base), _mm_loadu_si128((const void *)offsets)));
}

#endif
