/* A move of under a metre within a patch. It need only look at the next layer of cells on each axis. */
#ifndef VXS_COLLIDE_SHORT_MOVE_H
#define VXS_COLLIDE_SHORT_MOVE_H

#include "cubes.h"

/* What a move may meet in a patch. */
struct solids {
    const void *cubes; /* four slices, in which only the solid bits count */
    const faces *boxes;
    uint32_t box_count;
};

/* How a box and its move lie in a patch. The pair is x and z. */
struct footprint {
    struct extent x, y, z;
    int32_t next_x, next_y, next_z; /* the layers of cells that it moves towards */
    uint32_t reaches;               /* bit 0: it gets as far as next_x. Bit 1: likewise on z */
    pair up_to_next;                /* the move that ends at those layers */
    double gap_y;                   /* and how far it is to next_y */
};

ALWAYS_INLINE bool is_short(vxs_vec3 delta) {
    return mask_both(pair_below(pair_greater(pair_abs(pair_of(delta.x, delta.z)), pair_splat(fabs(delta.y))),
                                pair_splat(1 - MARGIN)));
}

ALWAYS_INLINE pair corner_of_patch(const struct patch *patch) {
    return pair_of_ints(patch->x, patch->z);
}

ALWAYS_INLINE struct footprint footprint_of(const struct patch *patch, const faces *outline, vxs_vec3 feet,
                                            vxs_vec3 delta) {
    /* The faces up each axis, and with the sign turned those down it. */
    pair at = pair_of(feet.x, feet.z);
    pair up = pair_add(pair_of(pair_first(outline->on[X]), pair_first(outline->on[Z])), at);
    pair down = pair_sub(pair_of(pair_second(outline->on[X]), pair_second(outline->on[Z])), at);
    pair planes_up = pair_ceil(core_of(up));
    pair planes_down = pair_ceil(core_of(down));
    pair way = pair_of(delta.x, delta.z);
    pair_mask goes_up = pair_below(pair_splat(0), way);
    pair gaps = pair_select(goes_up, gaps_to(planes_up, up), gaps_to(planes_down, down));
    struct footprint print = {.reaches = mask_bits(pair_below(gaps, pair_abs(way))),
                              .up_to_next = pair_select(goes_up, gaps, pair_sub(pair_splat(0), gaps))};

    pair corner = corner_of_patch(patch);
    pair firsts = pair_sub(pair_sub(pair_splat(0), corner), planes_down);
    pair ends = pair_sub(planes_up, corner);
    pair_to_ints(firsts, &print.x.first, &print.z.first);
    pair_to_ints(ends, &print.x.end, &print.z.end);
    pair_to_ints(pair_select(goes_up, ends, pair_sub(firsts, pair_splat(1))), &print.next_x, &print.next_z);

    pair upright = pair_add(pair_of(feet.y, -feet.y), outline->on[Y]);
    pair planes = pair_ceil(core_of(upright));
    print.y = extent_between(planes, patch->y);
    print.next_y = delta.y > 0 ? print.y.end : print.y.first - 1;
    print.gap_y = delta.y > 0 ? pair_first(gaps_to(planes, upright)) : pair_second(gaps_to(planes, upright));
    return print;
}

/* As patch_covers, for an upright body and its move. It is cheaper, as x and z go side by side. */
ALWAYS_INLINE bool patch_holds(const struct patch *patch, double half, double height, vxs_vec3 feet,
                               vxs_vec3 delta) {
    pair start =
        pair_sub(pair_sub(pair_of(feet.x, feet.z), corner_of_patch(patch)), pair_splat(PATCH_WIDTH * 0.5));
    pair farthest = pair_greater(pair_abs(start), pair_abs(pair_add(start, pair_of(delta.x, delta.z))));
    double bottom = feet.y - patch->y;
    return patch->state &&
           mask_both(pair_below(farthest, pair_splat(PATCH_WIDTH * 0.5 - 2 * MARGIN - half))) &&
           lesser(bottom, bottom + delta.y) > 1 + 2 * MARGIN &&
           greater(bottom, bottom + delta.y) + height < PATCH_HEIGHT - PATCH_HEADROOM;
}

/* Whether the patch has a plain cube right under the middle of these feet. */
ALWAYS_INLINE bool is_on_cube(const struct patch *patch, vxs_vec3 feet) {
    vxs_cell cell = cell_holding(feet);
    uint32_t x = (uint32_t)(cell.x - patch->x);
    uint32_t y = (uint32_t)(cell.y - 1 - patch->y);
    uint32_t z = (uint32_t)(cell.z - patch->z);
    return (x | z) < PATCH_WIDTH && y < PATCH_HEIGHT && patch->state && cell.y == feet.y &&
           (patch->kinds[z][x] >> 2 * y & (KIND_SOLID | KIND_SPECIAL)) == KIND_SOLID;
}

/* Whether the move may reach a solid cell that is no plain cube. */
ALWAYS_INLINE bool may_reach_shape(const struct patch *patch, const struct footprint *print, double rise) {
    uint64_t slices =
        slices_across(patch->kinds, print->z) |
        (slice_at(patch->kinds, (uint32_t)print->next_z % PATCH_WIDTH) & -(uint64_t)(print->reaches >> 1));
    uint64_t columns = in_columns(print->x) | (column_at(print->next_x) & -(uint64_t)(print->reaches & 1));
    /* What sticks up out of a cell is at most half a metre high. */
    struct extent rows = {print->y.first - 1 - (print->gap_y + 0.5 - MARGIN < -rise),
                          print->y.end + (print->gap_y < rise)};
    return shapes_in(slices) & columns & in_rows(rows);
}

ALWAYS_INLINE void shorten_move(struct sweep *move, int axis, double distance) {
    *axis_of(&move->applied, axis) = distance;
    move->blocked |= blocked_on(axis);
}

/* The gaps to the nearest boxes, up and down an axis. */
ALWAYS_INLINE pair gaps_to_boxes(struct solids solids, const faces *outline, vxs_vec3 at, int axis) {
    faces mover = mover_at(outline, &at);
    faces core = core_of_mover(&mover);
    pair nearest = pair_splat(DBL_MAX);
    for (uint32_t i = 0; i < solids.box_count; i++)
        nearest = nearer(nearest, &solids.boxes[i], &core, axis);
    return gaps_to(nearest, mover.on[axis]);
}

/* Makes the move along one axis, as far as the cubes and now the boxes allow. */
ALWAYS_INLINE void advance(struct sweep *move, struct solids solids, const faces *outline, int axis) {
    if (solids.box_count > 0) {
        pair parts = parts_of(along(&move->applied, axis));
        pair gaps = gaps_to_boxes(solids, outline, move->at, axis);
        if (mask_bits(pair_below(gaps, parts)))
            shorten_move(move, axis, pair_first(clipped(parts, gaps)));
    }
    *axis_of(&move->at, axis) += along(&move->applied, axis);
}

ALWAYS_INLINE struct extent cells_at(double at, pair outline, int32_t corner) {
    return extent_of(core_of(pair_add(pair_of(at, -at), outline)), corner);
}

/*
 * Its may_be_buried and lowest_ledge are those of the cubes alone.
 *
 * It branches where a move is blocked. Arithmetic in place of those branches is slower: each axis would then
 * have to wait for the one before.
 */
ALWAYS_INLINE struct sweep short_move(const struct patch *patch, struct solids solids, const faces *outline,
                                      const struct footprint *print, vxs_vec3 from, vxs_vec3 delta) {
    uint64_t across = slices_across(solids.cubes, print->z);
    uint64_t under = across & in_columns(print->x);
    uint64_t rows = in_rows(print->y);
    struct sweep move = {from, vec_add(delta, NO_VECTOR), .may_be_buried = under & rows,
                         .lowest_ledge = height_of_next_cube(from.y)};

    if (print->gap_y < fabs(delta.y) && under & row_at(print->next_y))
        shorten_move(&move, Y, delta.y > 0 ? print->gap_y : 0 - print->gap_y);
    advance(&move, solids, outline, Y);
    if (move.applied.y != 0)
        rows = in_rows(cells_at(move.at.y, outline->on[Y], patch->y));

    if (print->reaches & ((across & rows & column_at(print->next_x)) != 0))
        shorten_move(&move, X, pair_first(print->up_to_next));
    advance(&move, solids, outline, X);

    uint64_t ahead =
        slice_at(solids.cubes, (uint32_t)print->next_z % PATCH_WIDTH) & rows * (print->reaches >> 1);
    if (ahead && ahead & in_columns(cells_at(move.at.x, outline->on[X], patch->x)))
        shorten_move(&move, Z, pair_second(print->up_to_next));
    advance(&move, solids, outline, Z);

    if (delta.y < 0 && move.applied.y == 0)
        move.stands =
            (print->gap_y == 0 && slices_across(solids.cubes, cells_at(move.at.z, outline->on[Z], patch->z)) &
                                      in_columns(cells_at(move.at.x, outline->on[X], patch->x)) &
                                      row_at(print->next_y)) ||
            (solids.box_count > 0 && pair_second(gaps_to_boxes(solids, outline, move.at, Y)) == 0);
    return move;
}

/* The move that most ticks make. False for one that is long, leaves the patch, or may reach a shape. */
ALWAYS_INLINE bool move_among_cubes(const struct patch *patch, double half, double height, vxs_vec3 from,
                                    vxs_vec3 delta, struct sweep *move) {
    if (!is_short(delta) || !patch_holds(patch, half, height, from, delta))
        return false;
    const faces outline = {{pair_splat(half), pair_of(height, -0.0), pair_splat(half)}};
    struct footprint print = footprint_of(patch, &outline, from, delta);
    if (patch->state & BLOCK_SHAPED && may_reach_shape(patch, &print, delta.y))
        return false;
    *move = short_move(patch, (struct solids){.cubes = patch->kinds}, &outline, &print, from, delta);
    return true;
}

#endif
