/* What every source file needs: argument checks and small arithmetic. */
#ifndef VXS_BASE_H
#define VXS_BASE_H

#include "float_contract.h"
#include "voxstep.h"

#include <math.h>
#include <string.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#endif

#define REQUIRE(condition, status)                                                                           \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return (status);                                                                                 \
    } while (0)

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        vxs_status failure = (call);                                                                         \
        if (failure != VXS_OK)                                                                               \
            return failure;                                                                                  \
    } while (0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { X, Y, Z };

/* Adding this leaves a double with no bits below 1, and with the nearest integer in its low bits. */
#define ROUNDER 6755399441055744.0

/* False for NaN. */
ALWAYS_INLINE bool within(double value, double min, double max) {
    return value >= min && value <= max;
}

#ifdef __wasm_simd128__
/* The same results as below. A wasm engine makes a branch of a choice between doubles, but not of these. */
ALWAYS_INLINE double lesser(double a, double b) {
    return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}

ALWAYS_INLINE double greater(double a, double b) {
    return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(a), wasm_f64x2_splat(b)), 0);
}
#else
ALWAYS_INLINE double lesser(double a, double b) {
    return b < a ? b : a;
}

ALWAYS_INLINE double greater(double a, double b) {
    return a < b ? b : a;
}
#endif

ALWAYS_INLINE double clamp(double value, double min, double max) {
    return lesser(greater(value, min), max);
}

ALWAYS_INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Has no branch, and needs no rounding instruction, which plain x86-64 lacks. */
ALWAYS_INLINE int32_t floor_to_int(double value) {
    double rounded = value + ROUNDER;
    return (int32_t)((uint32_t)bits_of(rounded) - (uint32_t)(rounded - ROUNDER > value));
}

/* The position of the lowest bit that is set. There must be one. */
ALWAYS_INLINE int32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int32_t position = 0;
    while (!(bits >> position & 1))
        position++;
    return position;
#endif
}

ALWAYS_INLINE int32_t highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int32_t position = 63;
    while (!(bits >> position))
        position--;
    return position;
#endif
}

ALWAYS_INLINE uint32_t count_bits(uint64_t bits) {
#if defined(__wasm__) || defined(__POPCNT__)
    return (uint32_t)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#endif
}

ALWAYS_INLINE uint32_t bit_if(bool set, uint32_t bit) {
    return set ? bit : 0;
}

/* Scrambles all 64 bits, one to one. */
ALWAYS_INLINE uint64_t mix(uint64_t value) {
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
    return value ^ value >> 32;
}

#endif
