/*
 * Two doubles at once: one SIMD register where there is one, two plain numbers elsewhere. All four versions
 * give the same bits. VXS_PORTABLE asks for the plain one.
 */
#ifndef VXS_PAIR_H
#define VXS_PAIR_H

#include "base.h"

#if defined(VXS_PORTABLE)
#include "pair_portable.h"
#elif defined(__wasm_simd128__)
#include "pair_wasm.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "pair_sse.h"
#elif defined(__aarch64__)
#include "pair_neon.h"
#else
#include "pair_portable.h"
#endif

ALWAYS_INLINE bool mask_both(pair_mask mask) {
    return mask_bits(mask) == 3;
}

#endif
