/* Whether a body's short way lies on a level floor of plain cubes, with nothing else near it. */
#ifndef VXS_COLLIDE_LEVEL_H
#define VXS_COLLIDE_LEVEL_H

#include "patch.h"

/* The pairs are x and z. */
struct way {
    pair from;
    pair asked, delta; /* the move that it asks for, and what walls leave of that */
    double half;
    int32_t y, rows;        /* the lowest layer of cells that the body is in, and their number */
    int32_t wall_x, wall_z; /* 1 or -1 where a wall on that side stops it, and else 0 */
};

struct area {
    struct extent x, z;
};

/* The faces are those up each axis, and with the sign turned those down it. */
ALWAYS_INLINE struct area area_within(pair up, pair down) {
    struct area area;
    pair_to_ints(pair_sub(pair_splat(0), pair_ceil(down)), &area.x.first, &area.z.first);
    pair_to_ints(pair_ceil(up), &area.x.end, &area.z.end);
    return area;
}

ALWAYS_INLINE struct extent with_wall(struct extent cells, int32_t side) {
    return (struct extent){cells.first - (side < 0), cells.end + (side > 0)};
}

ALWAYS_INLINE struct extent from_corner(struct extent cells, int32_t corner) {
    return (struct extent){cells.first - corner, cells.end - corner};
}

/* Makes the patch hold these cells, if it can. */
ALWAYS_INLINE bool hold_in_patch(const struct terrain *terrain, struct patch *patch, struct area area,
                                 struct extent y, pair heading) {
    int32_t spare = (area.x.first - patch->x) | (patch->x + PATCH_WIDTH - area.x.end) |
                    (area.z.first - patch->z) | (patch->z + PATCH_WIDTH - area.z.end) | (y.first - patch->y) |
                    (patch->y + PATCH_HEIGHT - y.end);
    return (spare >= 0 && patch->state) ||
           vxsi_lay_patch_over(terrain, patch, (struct extent[]){area.x, y, area.z},
                               &(vxs_vec3){pair_first(heading), 0, pair_second(heading)});
}

/* Nothing but air on the way and nothing special under it, and plain cubes for its floor and its walls. */
ALWAYS_INLINE bool is_level_way(const struct terrain *terrain, struct patch *patch, struct way way) {
    pair none = pair_splat(0);
    pair up = pair_add(way.from, pair_splat(way.half));
    pair down = pair_sub(pair_splat(way.half), way.from);
    uint32_t gaps = mask_bits(pair_below(up, pair_ceil(core_of(up)))) |
                    mask_bits(pair_below(down, pair_ceil(core_of(down)))) << 2;
    if (gaps & (bit_if(way.wall_x > 0, 1) | bit_if(way.wall_z > 0, 2) | bit_if(way.wall_x < 0, 4) |
                bit_if(way.wall_z < 0, 8)))
        return false;

    pair ahead = pair_add(pair_abs(way.delta), pair_splat(MARGIN));
    struct area reached =
        area_within(pair_select(pair_below(none, way.delta), pair_add(up, ahead), core_of(up)),
                    pair_select(pair_below(way.delta, none), pair_add(down, ahead), core_of(down)));
    struct area walled = {with_wall(reached.x, way.wall_x), with_wall(reached.z, way.wall_z)};
    struct extent y = {way.y - 1, way.y + way.rows};
    if (!hold_in_patch(terrain, patch, walled, y, way.delta) || patch->state & PATCH_MISSING_CHUNK)
        return false;

    uint64_t floor = row_at(y.first - patch->y);
    uint64_t forbidden =
        (3 * in_rows(from_corner(y, patch->y)) ^ floor) & in_columns(from_corner(reached.x, patch->x));
    if (slices_across(patch->kinds, from_corner(reached.z, patch->z)) & forbidden)
        return false;

    /* What it is over both before and after the move that it asks for. */
    pair skin = pair_splat(2 * SKIN);
    struct area kept = area_within(pair_sub(pair_add(up, pair_lesser(way.asked, none)), skin),
                                   pair_sub(pair_sub(down, pair_greater(way.asked, none)), skin));
    uint64_t columns = in_columns(from_corner(kept.x, patch->x));
    uint64_t beside = slices_across(patch->kinds, from_corner(kept.z, patch->z));
    int32_t wall_x = (way.wall_x > 0 ? reached.x.end : walled.x.first) - patch->x;
    int32_t wall_z = (way.wall_z > 0 ? reached.z.end : walled.z.first) - patch->z;
    return beside & floor & columns && (!way.wall_x || cubes_in(beside) & floor << 2 & column_at(wall_x)) &&
           (!way.wall_z || cubes_in(slice_at(patch->kinds, (uint32_t)wall_z)) & floor << 2 & columns);
}

#endif
