/* pair.h in plain C. */
#ifndef VXS_PAIR_PORTABLE_H
#define VXS_PAIR_PORTABLE_H

#include "base.h"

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

/* The source need not be aligned. */
ALWAYS_INLINE pair pair_load(const void *source) {
    pair p;
    memcpy(&p, source, sizeof p);
    return p;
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

ALWAYS_INLINE uint32_t mask_bits(pair_mask mask) {
    return mask.first | mask.second << 1;
}

ALWAYS_INLINE pair pair_lesser(pair a, pair b) {
    return (pair){lesser(a.first, b.first), lesser(a.second, b.second)};
}

ALWAYS_INLINE pair pair_greater(pair a, pair b) {
    return (pair){greater(a.first, b.first), greater(a.second, b.second)};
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

ALWAYS_INLINE pair_mask mask_swap(pair_mask mask) {
    return (pair_mask){mask.second, mask.first};
}

ALWAYS_INLINE pair pair_select(pair_mask mask, pair chosen, pair otherwise) {
    return (pair){mask.first ? chosen.first : otherwise.first,
                  mask.second ? chosen.second : otherwise.second};
}

ALWAYS_INLINE pair pair_abs(pair p) {
    return (pair){fabs(p.first), fabs(p.second)};
}

ALWAYS_INLINE pair pair_ceil(pair p) {
    return (pair){-floor_to_int(-p.first), -floor_to_int(-p.second)};
}

/* For whole numbers. */
ALWAYS_INLINE void pair_to_ints(pair p, int32_t *first, int32_t *second) {
    *first = (int32_t)p.first;
    *second = (int32_t)p.second;
}

/* A spot is two coordinates of 16 bits, which wrap around. Bit i tells whether the squared distance to
 * spots[i], of four, is below limits[i]. The largest, 2^31, counts as negative. */
ALWAYS_INLINE uint32_t spots_within(uint32_t spot, const uint32_t *spots, const int32_t *limits) {
    uint32_t near = 0;
    for (uint32_t i = 0; i < 4; i++) {
        int32_t dx = (int16_t)(spots[i] - spot);
        int32_t dz = (int16_t)((spots[i] >> 16) - (spot >> 16));
        near |= (uint32_t)((int32_t)((uint32_t)(dx * dx) + (uint32_t)(dz * dz)) < limits[i]) << i;
    }
    return near;
}

/* Neither array need be aligned to more than a word. */
ALWAYS_INLINE void store_four_sums(uint32_t *sums, uint32_t base, const uint32_t *offsets) {
    for (uint32_t i = 0; i < 4; i++)
        sums[i] = base + offsets[i];
}

#endif
