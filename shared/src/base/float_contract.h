/* Refuses a build whose floating-point results would differ from every other's. */
#ifndef VXS_FLOAT_CONTRACT_H
#define VXS_FLOAT_CONTRACT_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||               \
    defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT) ||                        \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                                               \
    (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2)
#error                                                                                                       \
    "Voxstep needs plain IEEE doubles: no -ffast-math or any part of it, no /fp:fast, and SSE2 in place of the x87"
#endif

/*
 * Clang has no macro for the parts of -ffast-math, but refuses this pragma under them. vxs_world_create
 * tests the arithmetic too, for the compilers that tell nothing.
 */
#if defined(__clang__) && __clang_major__ >= 11 && defined(__x86_64__)
#pragma float_control(push)
#pragma float_control(except, on) /* Voxstep needs plain IEEE doubles: no -ffast-math or any part of it */
#pragma float_control(pop)
#endif

/* Given the instructions, GCC 12 fuses a sum beside a difference even under -ffp-contract=off. */
#if defined(__GNUC__) && !defined(__clang__) &&                                                              \
    (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
#pragma GCC target("no-fma,no-fma4,no-avx512f")
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Voxstep's saves and hashes are written for little-endian machines"
#endif

#endif
