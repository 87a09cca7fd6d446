/*
 * A patch is a body's copy of the 4 x 4 x 8 cells around it. Most ticks need nothing else, so they read no
 * chunk at all. A patch belongs to a place: it holds until the blocks there change, whatever the body does.
 *
 * This file has its cells as bits.
 */
#ifndef VXS_COLLIDE_CUBES_H
#define VXS_COLLIDE_CUBES_H

#include "../base/lanes.h"
#include "faces.h"

#define PATCH_WIDTH 4
#define PATCH_HEIGHT 8
/* A short body's ankles may lie above its head. */
#define PATCH_HEADROOM 0.125

/* A patch's state is these, and the BLOCK_ features of all its cells. It is 0 while the patch is empty. */
enum { PATCH_MISSING_CHUNK = 0x4000, PATCH_FILLED = 0x8000 };

/* A patch knows the blocks of so many of its special cells. */
#define KNOWN_SPECIALS 20

struct patch {
    uint16_t kinds[PATCH_WIDTH][PATCH_WIDTH]; /* by z and x: two bits a cell, from the bottom up */
    int32_t x, z;                             /* its lowest corner */
    int16_t y;
    uint16_t state;
    uint8_t likenesses[KNOWN_SPECIALS]; /* in the order of their bits */
};

/* A slice is the four columns of one z, as 64 bits. */
#define COLUMN_BITS 16
#define BOTTOM_CELLS 0x0001000100010001U
#define SPECIAL_CELLS (0xAAAAU * BOTTOM_CELLS)

/* Cells along one axis of a patch, from `first` up to but without `end`. */
struct extent {
    int32_t first, end;
};

/* Planes are whole numbers, up an axis and down it. */
ALWAYS_INLINE struct extent extent_between(pair planes, int32_t corner) {
    int32_t up;
    int32_t down;
    pair_to_ints(planes, &up, &down);
    return (struct extent){-down - corner, up - corner};
}

ALWAYS_INLINE struct extent extent_of(pair mover, int32_t corner) {
    return extent_between(pair_ceil(mover), corner);
}

/* Cells that count from a patch's corner. */
struct volume {
    struct extent x, y, z;
};

ALWAYS_INLINE struct volume volume_between(const struct patch *patch, const faces *planes) {
    return (struct volume){extent_between(planes->on[X], patch->x), extent_between(planes->on[Y], patch->y),
                           extent_between(planes->on[Z], patch->z)};
}

ALWAYS_INLINE faces planes_around(const faces *mover) {
    return (faces){{pair_ceil(mover->on[X]), pair_ceil(mover->on[Y]), pair_ceil(mover->on[Z])}};
}

/* How far some faces of a mover are from the next cells. */
ALWAYS_INLINE pair gaps_ahead(pair sides) {
    return gaps_to(pair_ceil(core_of(sides)), sides);
}

/* The far planes of the last cells that they reach, when they move on by under a metre. */
ALWAYS_INLINE pair planes_reached(pair sides, pair move) {
    return pair_add(pair_ceil(core_of(sides)),
                    pair_select(pair_below(gaps_ahead(sides), move), pair_splat(1), pair_splat(0)));
}

ALWAYS_INLINE bool is_in_patch(const struct patch *patch, struct volume volume) {
    return (volume.x.first | volume.y.first | volume.z.first | (PATCH_WIDTH - volume.x.end) |
            (PATCH_HEIGHT - volume.y.end) | (PATCH_WIDTH - volume.z.end)) >= 0 &&
           patch->state;
}

ALWAYS_INLINE uint64_t slice_at(const void *slices, uint32_t z) {
    uint64_t slice;
    memcpy(&slice, (const uint8_t *)slices + z * sizeof slice, sizeof slice);
    return slice;
}

ALWAYS_INLINE uint64_t in_columns(struct extent x) {
    static const uint64_t before[] = {0, 0xFFFFU, 0xFFFFFFFFU, 0xFFFFFFFFFFFFU, UINT64_MAX};
    return before[x.end] ^ before[x.first];
}

/* Only their solid bits. */
ALWAYS_INLINE uint64_t in_rows(struct extent y) {
    static const uint64_t below[] = {0,
                                     0x1 * BOTTOM_CELLS,
                                     0x5 * BOTTOM_CELLS,
                                     0x15 * BOTTOM_CELLS,
                                     0x55 * BOTTOM_CELLS,
                                     0x155 * BOTTOM_CELLS,
                                     0x555 * BOTTOM_CELLS,
                                     0x1555 * BOTTOM_CELLS,
                                     0x5555 * BOTTOM_CELLS};
    return below[y.end] ^ below[y.first];
}

/* Up to four slices, laid over each other. Reading some twice costs less than a loop. */
ALWAYS_INLINE uint64_t slices_across(const void *slices, struct extent z) {
    uint32_t first = (uint32_t)z.first;
    uint32_t last = (uint32_t)z.end - 1;
    return slice_at(slices, first) | slice_at(slices, (first + last) / 2) |
           slice_at(slices, (first + last + 1) / 2) | slice_at(slices, last);
}

/* Their solid bits; the others mean nothing. */
ALWAYS_INLINE uint64_t cubes_in(uint64_t slice) {
    return slice & ~(slice >> 1);
}

/* Likewise, for the solid cells that are special. */
ALWAYS_INLINE uint64_t shapes_in(uint64_t slice) {
    return slice & slice >> 1;
}

ALWAYS_INLINE void copy_cubes(const struct patch *patch, uint64_t cubes[PATCH_WIDTH]) {
    cubes[0] = cubes_in(slice_at(patch->kinds, 0));
    cubes[1] = cubes_in(slice_at(patch->kinds, 1));
    cubes[2] = cubes_in(slice_at(patch->kinds, 2));
    cubes[3] = cubes_in(slice_at(patch->kinds, 3));
}

/* A map has a bit for each column of a patch, at x + 4 z. An extent that ends before it begins is empty. */
ALWAYS_INLINE uint32_t map_along_x(struct extent x) {
    static const uint16_t before[] = {0, 0x1111, 0x3333, 0x7777, 0xFFFF};
    return before[x.end] & ~(uint32_t)before[x.first];
}

ALWAYS_INLINE uint32_t map_along_z(struct extent z) {
    static const uint16_t before[] = {0, 0xF, 0xFF, 0xFFF, 0xFFFF};
    return before[z.end] & ~(uint32_t)before[z.first];
}

/* The columns that have none of these bits. */
ALWAYS_INLINE uint32_t map_without(const void *slices, uint32_t bits) {
    return lanes_with(slices, bits, 0);
}

#endif
