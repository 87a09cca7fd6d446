/*
 * Whether a body's short way leads through nothing but air, on the floor and along the walls that it expects.
 * Those must be plain cubes.
 */
#ifndef VXS_COLLIDE_WAY_H
#define VXS_COLLIDE_WAY_H

#include "patch.h"

/* The pairs are x and z. */
struct way {
    pair from;
    pair asked;     /* under a metre; into a wall, the most that it may ask for */
    uint32_t walls; /* bit 0: a wall stops it at once on x. Bit 1: likewise on z */
    double half;
    struct extent rows; /* that it is in at any time */
    double wall_height; /* of its feet when a wall must stop it */
    bool on_floor;
};

enum outlook {
    WAY_UNKNOWN, /* it takes a whole move to tell */
    WAY_CLEAR,
    WAY_EVEN /* clear, and so is any other way within the cells that the body ends in */
};

/* The faces that lead a move, with the sign of the way that they face. */
ALWAYS_INLINE pair front_of(pair from, pair move, double half) {
    pair none = pair_splat(0);
    return pair_add(pair_select(pair_below(move, none), pair_sub(none, from), from), pair_splat(half));
}

ALWAYS_INLINE bool stays_in_cells(pair from, pair move, double half) {
    return mask_both(pair_at_most(pair_abs(move), gaps_ahead(front_of(from, move, half))));
}

/* The planes are those up x and z, and with the sign turned those down them. */
ALWAYS_INLINE struct volume columns_between(const struct patch *patch, pair up, pair down) {
    struct volume cells = {.y = {0, 0}};
    pair corner = pair_of_ints(patch->x, patch->z);
    pair_to_ints(pair_sub(pair_sub(pair_splat(0), corner), down), &cells.x.first, &cells.z.first);
    pair_to_ints(pair_sub(up, corner), &cells.x.end, &cells.z.end);
    return cells;
}

ALWAYS_INLINE struct extent shifted(struct extent cells, int32_t by) {
    return (struct extent){cells.first + by, cells.end + by};
}

/* Those that a way reaches, with its walls and the row below. False when no patch can hold them. */
ALWAYS_INLINE bool find_cells(const struct terrain *terrain, struct patch *patch, const struct way *way,
                              struct volume *cells) {
    pair up = pair_add(pair_splat(way->half), way->from);
    pair down = pair_sub(pair_splat(way->half), way->from);
    pair planes_up = planes_reached(up, way->asked);
    pair planes_down = planes_reached(down, pair_sub(pair_splat(0), way->asked));
    struct extent rows = {way->rows.first - 1, way->rows.end};
    *cells = columns_between(patch, planes_up, planes_down);
    cells->y = shifted(rows, -patch->y);
    if (is_in_patch(patch, *cells))
        return true;
    if (!vxsi_lay_patch_over(
            terrain, patch, (struct extent[]){shifted(cells->x, patch->x), rows, shifted(cells->z, patch->z)},
            &(vxs_vec3){pair_first(way->asked), 0, pair_second(way->asked)}))
        return false;
    *cells = columns_between(patch, planes_up, planes_down);
    cells->y = shifted(rows, -patch->y);
    return true;
}

ALWAYS_INLINE struct extent last_layer(struct extent cells, bool goes_down, bool is_wall) {
    int32_t layer = goes_down ? cells.first : cells.end - 1;
    return (struct extent){layer, layer + is_wall};
}

ALWAYS_INLINE enum outlook look_ahead(const struct terrain *terrain, struct patch *patch,
                                      const struct way *way) {
    pair none = pair_splat(0);
    struct volume cells;
    if (!find_cells(terrain, patch, way, &cells))
        return WAY_UNKNOWN;

    uint32_t xs = map_along_x(cells.x);
    uint32_t zs = map_along_z(cells.z);
    uint32_t wall_x = 0;
    uint32_t wall_z = 0;
    uint32_t cubes = 0;
    if (way->walls) {
        if (way->walls & mask_bits(pair_below(none, gaps_ahead(front_of(way->from, way->asked, way->half)))))
            return WAY_UNKNOWN;
        uint32_t goes_down = mask_bits(pair_below(way->asked, none));
        wall_x = map_along_x(last_layer(cells.x, goes_down & 1, way->walls & 1));
        wall_z = map_along_z(last_layer(cells.z, goes_down >> 1, way->walls >> 1));
        xs ^= wall_x;
        zs ^= wall_z;
        uint32_t row = 1U << 2 * (floor_to_int(way->wall_height + SKIN) - patch->y);
        cubes = lanes_with(patch->kinds, row * (KIND_SOLID | KIND_SPECIAL), row * KIND_SOLID);
    }

    uint32_t below = 1U << 2 * cells.y.first;
    uint32_t rows = (1U << 2 * cells.y.end) - (below << 2);
    uint32_t felt_below = bit_if(way->on_floor || patch->state & BLOCK_TALL, below * KIND_SPECIAL);
    if (xs & zs & ~map_without(patch->kinds, rows | felt_below))
        return WAY_UNKNOWN;
    uint32_t holes = way->on_floor ? map_without(patch->kinds, below * KIND_SOLID) : 0;
    if (!((xs & zs & holes) | (((wall_x & zs) | (wall_z & xs)) & ~cubes)))
        return WAY_EVEN;

    /* What it is over both before and after the move that it asks for. */
    pair inner = pair_splat(way->half - 2 * SKIN);
    struct volume kept =
        columns_between(patch, pair_ceil(pair_add(pair_add(inner, way->from), pair_lesser(way->asked, none))),
                        pair_ceil(pair_sub(pair_sub(inner, way->from), pair_greater(way->asked, none))));
    xs = map_along_x(kept.x);
    zs = map_along_z(kept.z);
    bool is_held = xs & zs & ~holes && (!wall_x || wall_x & zs & cubes) && (!wall_z || wall_z & xs & cubes);
    return is_held ? WAY_CLEAR : WAY_UNKNOWN;
}

#endif
