/* Whether a body's short way lies on a level floor of plain cubes, with nothing else near it. */
#ifndef VXS_COLLIDE_LEVEL_H
#define VXS_COLLIDE_LEVEL_H

#include "patch.h"

/* The pairs are x and z. */
struct way {
    pair from, delta;
    double half;
    int32_t y, rows;        /* the lowest layer of cells that the body is in, and their number */
    int32_t wall_x, wall_z; /* 1 or -1 where a wall on that side stops it, and else 0 */
};

ALWAYS_INLINE struct extent with_wall(struct extent cells, int32_t side) {
    return (struct extent){cells.first - (side < 0), cells.end + (side > 0)};
}

ALWAYS_INLINE bool is_in_patch(const struct patch *patch, struct extent x, struct extent y, struct extent z) {
    return ((x.first - patch->x) | (patch->x + PATCH_WIDTH - x.end) | (z.first - patch->z) |
            (patch->z + PATCH_WIDTH - z.end) | (y.first - patch->y) | (patch->y + PATCH_HEIGHT - y.end)) >=
               0 &&
           patch->state;
}

/* All of the way must have a plain cube under it and air above, and each wall a plain cube at its foot. */
ALWAYS_INLINE bool is_level_way(const struct terrain *terrain, struct patch *patch, struct way way) {
    pair up = pair_add(way.from, pair_splat(way.half));
    pair down = pair_sub(pair_splat(way.half), way.from);
    pair none = pair_splat(0);
    pair ahead = pair_add(pair_abs(way.delta), pair_splat(MARGIN));
    pair reach_up = pair_select(pair_below(none, way.delta), pair_add(up, ahead), core_of(up));
    pair reach_down = pair_select(pair_below(way.delta, none), pair_add(down, ahead), core_of(down));
    pair planes_up = pair_ceil(reach_up);
    pair planes_down = pair_ceil(reach_down);
    uint32_t gaps = mask_bits(pair_below(up, planes_up)) | mask_bits(pair_below(down, planes_down)) << 2;
    uint32_t walls =
        (uint32_t)((way.wall_x > 0) | (way.wall_z > 0) << 1 | (way.wall_x < 0) << 2 | (way.wall_z < 0) << 3);
    if (gaps & walls)
        return false;

    struct extent x;
    struct extent z;
    pair_to_ints(pair_sub(none, planes_down), &x.first, &z.first);
    pair_to_ints(planes_up, &x.end, &z.end);
    struct extent all_x = with_wall(x, way.wall_x);
    struct extent all_z = with_wall(z, way.wall_z);
    struct extent y = {way.y - 1, way.y + way.rows};
    if (!is_in_patch(patch, all_x, y, all_z) &&
        !vxsi_lay_patch_over(terrain, patch, (struct extent[]){all_x, y, all_z},
                             &(vxs_vec3){pair_first(way.delta), 0, pair_second(way.delta)}))
        return false;

    uint64_t columns = in_columns((struct extent){x.first - patch->x, x.end - patch->x});
    uint64_t floor = BOTTOM_CELLS << 2 * (y.first - patch->y);
    uint64_t foot = floor << 2;
    uint64_t wall = in_columns((struct extent){all_x.first - patch->x, all_x.end - patch->x}) ^ columns;
    uint64_t wanted = (floor & columns) | (foot & wall);
    uint64_t looked_at =
        (3 * in_rows((struct extent){y.first - patch->y, y.end - patch->y}) & columns) | (3 * foot & wall);
    uint64_t wrong = patch->state & PATCH_MISSING_CHUNK;
    for (int32_t slice = z.first; slice < z.end; slice++)
        wrong |= (slice_at(patch->kinds, (uint32_t)(slice - patch->z)) ^ wanted) & looked_at;
    if (way.wall_z)
        wrong |=
            (slice_at(patch->kinds, (uint32_t)((way.wall_z > 0 ? z.end : all_z.first) - patch->z)) ^ foot) &
            3 * foot & columns;
    return !wrong;
}

#endif
