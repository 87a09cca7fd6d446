/* Sixteen numbers of 16 bits, tested at once. All versions give the same bits. */
#ifndef VXS_LANES_H
#define VXS_LANES_H

#include "pair.h"

/* Bit i tells whether number i has `value` in the bits of `mask`. */
ALWAYS_INLINE uint32_t lanes_with(const void *lanes, uint32_t mask, uint32_t value) {
    const uint8_t *bytes = lanes;
#if defined(VXS_PAIR_WASM_H)
    v128_t masks = wasm_i16x8_splat((int16_t)mask);
    v128_t values = wasm_i16x8_splat((int16_t)value);
    return wasm_i8x16_bitmask(
        wasm_i8x16_narrow_i16x8(wasm_i16x8_eq(wasm_v128_and(wasm_v128_load(lanes), masks), values),
                                wasm_i16x8_eq(wasm_v128_and(wasm_v128_load(bytes + 16), masks), values)));
#elif defined(VXS_PAIR_SSE_H)
    __m128i masks = _mm_set1_epi16((int16_t)mask);
    __m128i values = _mm_set1_epi16((int16_t)value);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(
        _mm_cmpeq_epi16(_mm_and_si128(_mm_loadu_si128(lanes), masks), values),
        _mm_cmpeq_epi16(_mm_and_si128(_mm_loadu_si128((const void *)(bytes + 16)), masks), values)));
#else
    const uint64_t ones = 0x0001000100010001U;
    const uint64_t low_bits = 0x7FFF * ones;
    uint32_t found = 0;
    for (uint32_t first = 0; first < 16; first += 4) {
        uint64_t four;
        memcpy(&four, bytes + first * sizeof(uint16_t), sizeof four);
        four = (four & mask * ones) ^ value * ones;
        uint64_t alike = ~(((four & low_bits) + low_bits) | four) >> 15 & ones;
        found |= (uint32_t)(alike * 0x1000200040008000U >> 60) << first; /* gathers the four bits */
    }
    return found;
#endif
}

#endif
