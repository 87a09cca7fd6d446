/* What every source file needs: the floating-point contract, argument checks and small arithmetic. */
#ifndef VXS_BASE_H
#define VXS_BASE_H

#include "voxstep.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2)
#error "Voxstep needs plain IEEE doubles: no -ffast-math, and SSE2 in place of the x87"
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Voxstep's saves and hashes are written for little-endian machines"
#endif

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#else
#define ALWAYS_INLINE static inline
#define NEVER_INLINE
#endif

/* For what seldom runs, in a file that is compiled for speed. */
#ifdef __clang__
#define SELDOM __attribute__((noinline, minsize))
#else
#define SELDOM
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

/* A range of cells, corners inclusive. */
struct span {
    int32_t min[3], max[3];
};

/* Adding this leaves a double with no bits below 1, and with the nearest integer in its low bits. */
#define ROUNDER 6755399441055744.0

/* False for NaN. */
ALWAYS_INLINE bool within(double value, double min, double max) {
    return value >= min && value <= max;
}

static inline bool vec_within(vxs_vec3 v, double limit) {
    return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

ALWAYS_INLINE double lesser(double a, double b) {
    return b < a ? b : a;
}

ALWAYS_INLINE double greater(double a, double b) {
    return a < b ? b : a;
}

ALWAYS_INLINE double clamp(double value, double min, double max) {
    return lesser(greater(value, min), max);
}

ALWAYS_INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALWAYS_INLINE double double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Chooses without a branch. `second` is 0 or 1. */
ALWAYS_INLINE double pick(uint32_t second, double first_choice, double second_choice) {
    return double_of(bits_of(first_choice) ^
                     ((bits_of(first_choice) ^ bits_of(second_choice)) & (0 - (uint64_t)second)));
}

/* Has no branch, and needs no rounding instruction, which plain x86-64 lacks. */
ALWAYS_INLINE int32_t floor_to_int(double value) {
    double rounded = value + ROUNDER;
    return (int32_t)((uint32_t)bits_of(rounded) - (uint32_t)(rounded - ROUNDER > value));
}

ALWAYS_INLINE int32_t count_bits(uint64_t bits) {
#if defined(__wasm__) || defined(__POPCNT__)
    return __builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#endif
}

ALWAYS_INLINE int32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return count_bits(~bits & (bits - 1));
#endif
}

/* Scrambles all 64 bits, one to one. */
ALWAYS_INLINE uint64_t mix(uint64_t value) {
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
    return value ^ value >> 32;
}

/* maths.c */
void vxsi_sin_cos(double degrees, double *sine, double *cosine);
double vxsi_power(double base, double exponent);

#endif
