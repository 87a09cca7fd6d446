/*
 * A body's copy of the 2 x 2 x 8 cells around it. Most ticks of a small body need nothing else, so they read
 * no chunk at all. A patch belongs to a place: it holds until the blocks there change, whatever the body
 * does.
 */
#ifndef VXS_PATCH_H
#define VXS_PATCH_H

#include "base.h"

#define PATCH_ROWS 8
#define PATCH_IDS 5

enum {
    PATCH_FILLED = 1,
    PATCH_COMPLETE = 2,    /* `ids` names every special cell */
    PATCH_SENSED = 4,      /* one of them has properties that a body can feel */
    PATCH_FELT_INSIDE = 8, /* one of them is climbable or slows */
    PATCH_SHAPED = 16      /* one of them has boxes other than a unit cube */
};

struct patch {
    uint64_t kinds;          /* the cell at column (dx, dz) and row r is at bit 16 dx + 32 dz + 2 r */
    int32_t x, z;            /* the borders between its columns */
    int32_t y;               /* its lowest row */
    uint16_t ids[PATCH_IDS]; /* of the special cells, in order; the last stands for all that follow */
    uint16_t state;
};

#define PATCH_BOTTOM_ROW 0x0001000100010001U
#define PATCH_SOLID 0x5555555555555555U

/* The cells from row `low` up to, but without, row `high`. */
ALWAYS_INLINE uint64_t patch_rows(int32_t low, int32_t high) {
    return ((uint64_t)PATCH_BOTTOM_ROW << 2 * high) - ((uint64_t)PATCH_BOTTOM_ROW << 2 * low);
}

/* The cells on the high side of the border on x or z (bit 0 of `sides`), and on the low side (bit 1). */
ALWAYS_INLINE uint64_t patch_sides(int axis, uint32_t sides) {
    static const uint64_t cells[2][4] = {{0, 0xFFFF0000FFFF0000U, 0x0000FFFF0000FFFFU, UINT64_MAX},
                                         {0, 0xFFFFFFFF00000000U, 0x00000000FFFFFFFFU, UINT64_MAX}};
    return cells[axis == Z][sides];
}

/* One bit for each special cell, at the lower of its two. */
ALWAYS_INLINE uint64_t patch_specials(const struct patch *patch) {
    return patch->kinds >> 1 & PATCH_SOLID;
}

ALWAYS_INLINE uint32_t patch_id(const struct patch *patch, int32_t bit) {
    int32_t rank = count_bits(patch_specials(patch) & (((uint64_t)1 << bit) - 1));
    return patch->ids[rank < PATCH_IDS ? rank : PATCH_IDS - 1];
}

ALWAYS_INLINE vxs_cell patch_cell(const struct patch *patch, int32_t bit) {
    return (vxs_cell){patch->x - 1 + (bit >> 4 & 1), patch->y + (bit >> 1 & 7), patch->z - 1 + (bit >> 5)};
}

#endif
