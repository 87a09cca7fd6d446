/*
 * A patch is a body's copy of the 4 x 4 x 8 cells around it. Most ticks need nothing else, so they read no
 * chunk at all. A patch belongs to a place: it holds until the blocks there change, whatever the body does.
 *
 * This file has its cubes as bits, and the short move among them that most ticks make.
 */
#ifndef VXS_COLLIDE_CUBES_H
#define VXS_COLLIDE_CUBES_H

#include "faces.h"

#define PATCH_WIDTH 4
#define PATCH_HEIGHT 8
/* A short body's ankles may lie above its head. */
#define PATCH_HEADROOM 0.125

/* A patch's state is these, and the BLOCK_ features of all its cells. It is 0 while the patch is empty. */
enum { PATCH_MISSING_CHUNK = 0x4000, PATCH_FILLED = 0x8000 };

struct patch {
    uint16_t kinds[PATCH_WIDTH][PATCH_WIDTH];     /* by z and x: two bits a cell, from the bottom up */
    uint8_t likenesses[PATCH_WIDTH][PATCH_WIDTH]; /* of a column's special cells; 0 if they differ */
    int32_t x, z;                                 /* its lowest corner */
    int16_t y;
    uint16_t state;
};

/* A slice is the four columns of one z, as 64 bits. */
#define COLUMN_BITS 16
#define BOTTOM_CELLS 0x0001000100010001U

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

/* Up to four slices, laid over each other. */
ALWAYS_INLINE uint64_t slices_across(const void *slices, struct extent z) {
    uint32_t first = (uint32_t)z.first;
    uint32_t last = (uint32_t)z.end - 1;
    uint64_t across = slice_at(slices, first) | slice_at(slices, last);
    for (uint32_t between = first + 1; between < last; between++)
        across |= slice_at(slices, between);
    return across;
}

/* As patch_covers, for an upright body and its move. It is cheaper, as x and z go side by side. */
ALWAYS_INLINE bool patch_holds(const struct patch *patch, double half, double height, vxs_vec3 feet,
                               vxs_vec3 delta) {
    pair start = pair_sub(pair_of(feet.x, feet.z),
                          pair_of_ints(patch->x + PATCH_WIDTH / 2, patch->z + PATCH_WIDTH / 2));
    pair farthest = pair_greater(pair_abs(start), pair_abs(pair_add(start, pair_of(delta.x, delta.z))));
    double bottom = feet.y - patch->y;
    return mask_both(pair_below(farthest, pair_splat(PATCH_WIDTH * 0.5 - 2 * MARGIN - half))) &&
           lesser(bottom, bottom + delta.y) > 1 + 2 * MARGIN &&
           greater(bottom, bottom + delta.y) + height < PATCH_HEIGHT - PATCH_HEADROOM;
}

/* How an upright body and its move lie in a patch, on x and z. The pairs are those two axes. */
struct footprint {
    struct extent x, z;
    int32_t next_x, next_z; /* the layers of cells that it moves towards */
    uint32_t reaches;       /* bit 0: it gets as far as next_x. Bit 1: likewise on z */
    pair up_to_next;        /* the move that ends at those layers */
    bool reaches_further;
};

ALWAYS_INLINE struct footprint footprint_of(const struct patch *patch, double half, pair at, pair way) {
    /* The faces up each axis, and with the sign turned those down it. */
    pair up = pair_add(at, pair_splat(half));
    pair down = pair_sub(pair_splat(half), at);
    pair planes_up = pair_ceil(core_of(up));
    pair planes_down = pair_ceil(core_of(down));
    pair_mask goes_up = pair_below(pair_splat(0), way);
    pair gaps = pair_select(goes_up, gaps_to(planes_up, up), gaps_to(planes_down, down));
    struct footprint print = {
        .reaches = mask_bits(pair_below(gaps, pair_abs(way))),
        .up_to_next = pair_select(goes_up, gaps, pair_sub(pair_splat(0), gaps)),
        .reaches_further = !mask_both(pair_below(pair_sub(pair_abs(way), gaps), pair_splat(1 - MARGIN)))};

    pair corner = pair_of_ints(patch->x, patch->z);
    pair firsts = pair_sub(pair_sub(pair_splat(0), corner), planes_down);
    pair ends = pair_sub(planes_up, corner);
    pair_to_ints(firsts, &print.x.first, &print.z.first);
    pair_to_ints(ends, &print.x.end, &print.z.end);
    pair_to_ints(pair_select(goes_up, ends, pair_sub(firsts, pair_splat(1))), &print.next_x, &print.next_z);
    return print;
}

ALWAYS_INLINE uint64_t column_at(int32_t x) {
    return (uint64_t)UINT16_MAX << (COLUMN_BITS * x & 63);
}

/* Whether the move reaches a solid cell that may be no cube. Such a cell may stick up into the next. */
ALWAYS_INLINE bool reaches_shape(const struct patch *patch, const struct footprint *print, pair upright) {
    uint64_t slices = slices_across(patch->kinds, print->z);
    if (print->reaches & 2)
        slices |= slice_at(patch->kinds, (uint32_t)print->next_z % PATCH_WIDTH);
    uint64_t columns = in_columns(print->x) | (print->reaches & 1 ? column_at(print->next_x) : 0);
    struct extent rows = extent_of(upright, patch->y);
    return slices & slices >> 1 & columns & in_rows((struct extent){rows.first - 1, rows.end});
}

ALWAYS_INLINE uint64_t rows_of(const struct patch *patch, double height, double y) {
    return in_rows(extent_of(core_of(pair_of(y + height, -y)), patch->y));
}

/* The columns that an upright body is in. */
ALWAYS_INLINE uint64_t cubes_across(const struct patch *patch, double half, vxs_vec3 feet) {
    struct footprint print = footprint_of(patch, half, pair_of(feet.x, feet.z), pair_splat(0));
    return slices_across(patch->kinds, print.z) & in_columns(print.x);
}

/* `under` has the cubes of the body's own columns. Gives the rows that the body is in afterwards. */
ALWAYS_INLINE uint64_t move_upright(const struct patch *patch, uint64_t under, double height,
                                    struct sweep *move) {
    pair mover = pair_of(move->at.y + height, -move->at.y);
    pair planes = pair_ceil(core_of(mover));
    struct extent rows = extent_between(planes, patch->y);
    bool rises = move->applied.y > 0;
    move->may_be_buried = under & in_rows(rows);
    double gap = rises ? pair_first(gaps_to(planes, mover)) : pair_second(gaps_to(planes, mover));
    int32_t next = rises ? rows.end : rows.first - 1;
    if (gap < fabs(move->applied.y) && under & BOTTOM_CELLS << (2 * next & 63)) {
        move->applied.y = rises ? gap : 0 - gap;
        move->blocked |= VXS_FLAG_BLOCKED_Y;
    }
    move->at.y += move->applied.y;
    return move->applied.y == 0 ? in_rows(rows) : rows_of(patch, height, move->at.y);
}

/*
 * Moves an upright body among cubes. It looks only at the next layer of cells on each axis, and gives false
 * for a move that leaves the patch, or may reach a shape or a second layer.
 *
 * It branches where a move is blocked. Arithmetic in place of those branches is slower: each axis would then
 * have to wait for the one before.
 */
ALWAYS_INLINE bool move_among_cubes(const struct patch *patch, double half, double height, vxs_vec3 feet,
                                    vxs_vec3 delta, struct sweep *move) {
    if (!patch->state || !patch_holds(patch, half, height, feet, delta) || fabs(delta.y) > 1 - MARGIN)
        return false;
    struct footprint print = footprint_of(patch, half, pair_of(feet.x, feet.z), pair_of(delta.x, delta.z));
    if (print.reaches_further ||
        (patch->state & BLOCK_SHAPED &&
         reaches_shape(patch, &print, reach_of(pair_of(feet.y + height, -feet.y), parts_of(delta.y)))))
        return false;
    double ledge = pair_first(pair_ceil(pair_splat(feet.y + TOUCH / 2))) - feet.y;
    *move = (struct sweep){feet, vec_add(delta, NO_VECTOR), 0, false, false, ledge};
    uint64_t across = slices_across(patch->kinds, print.z);
    uint64_t rows = move_upright(patch, across & in_columns(print.x), height, move);

    if (print.reaches & ((across & rows & column_at(print.next_x)) != 0)) {
        move->applied.x = pair_first(print.up_to_next);
        move->blocked |= VXS_FLAG_BLOCKED_X;
    }
    move->at.x += move->applied.x;

    uint64_t ahead =
        slice_at(patch->kinds, (uint32_t)print.next_z % PATCH_WIDTH) & rows * (print.reaches >> 1);
    if (ahead &&
        ahead & in_columns(extent_of(core_of(pair_add(both_ways(move->at.x), pair_splat(half))), patch->x))) {
        move->applied.z = pair_second(print.up_to_next);
        move->blocked |= VXS_FLAG_BLOCKED_Z;
    }
    move->at.z += move->applied.z;
    if (delta.y < 0 && move->applied.y == 0)
        move->stands = cubes_across(patch, half, move->at) & rows >> 2 & ~rows;
    return true;
}

#endif
