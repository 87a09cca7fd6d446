/* Boxes against blocks. */
#ifndef VXS_COLLIDE_H
#define VXS_COLLIDE_H

#include "cursor.h"
#include "geometry.h"
#include "pair.h"

/* Boxes that overlap by no more than this only touch. */
#define TOUCH 1e-7
/* Added around a region, so that rounding never hides a cell at its border. */
#define MARGIN 1e-6

#define BLOCKED_SIDEWAYS ((uint32_t)VXS_FLAG_BLOCKED_X | VXS_FLAG_BLOCKED_Z)

/*
 * An obstacle is (min, -max) on each axis and a mover (max, -min). They overlap when each of the obstacle's
 * six numbers is below the mover's; the first of a pair faces a move up the axis, the second one down it.
 */
typedef struct faces {
    pair on[3];
} faces;

/*
 * A move of an outline from a position. The box is always worked out afresh from the position, as the next
 * tick will, so that rounding can never leave a body deeper in a block than the move saw it.
 */
struct move {
    double at[3], applied[3];
    uint32_t blocked; /* VXS_FLAG_BLOCKED_ bits */
};

ALWAYS_INLINE vxs_vec3 vec_from(const double *v) {
    return (vxs_vec3){v[X], v[Y], v[Z]};
}

ALWAYS_INLINE pair both_ways(double value) {
    return pair_mul(pair_splat(value), pair_of(1, -1));
}

ALWAYS_INLINE pair both_ways_of_int(int32_t value) {
    return pair_of_ints(value, -value);
}

ALWAYS_INLINE faces mover_from(const vxs_box *box) {
    return (faces){{pair_of(box->max.x, -box->min.x), pair_of(box->max.y, -box->min.y),
                    pair_of(box->max.z, -box->min.z)}};
}

ALWAYS_INLINE faces mover_at(const faces *outline, const double *at) {
    return (faces){{pair_add(both_ways(at[X]), outline->on[X]), pair_add(both_ways(at[Y]), outline->on[Y]),
                    pair_add(both_ways(at[Z]), outline->on[Z])}};
}

ALWAYS_INLINE pair core_of(pair mover) {
    return pair_sub(mover, pair_splat(TOUCH));
}

ALWAYS_INLINE faces obstacle_at(const struct obstacle *local, vxs_cell cell) {
    return (faces){{pair_add(both_ways_of_int(cell.x), pair_load(local->faces[X])),
                    pair_add(both_ways_of_int(cell.y), pair_load(local->faces[Y])),
                    pair_add(both_ways_of_int(cell.z), pair_load(local->faces[Z]))}};
}

/* A move as how far it goes up the axis and how far down. One of the two is 0. */
ALWAYS_INLINE pair parts_of(double delta) {
    return pair_greater(pair_splat(0), both_ways(delta));
}

/* How far a mover can reach up and down an axis. */
ALWAYS_INLINE pair reach_of(pair mover, pair parts) {
    return pair_add(pair_add(mover, pair_splat(MARGIN)), parts);
}

/* The nearest faces that lie ahead of `core`, up and down an axis. */
ALWAYS_INLINE pair nearer(pair nearest, const faces *obstacle, const faces *core, int axis) {
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    pair_mask across =
        mask_and(pair_below(obstacle->on[u], core->on[u]), pair_below(obstacle->on[v], core->on[v]));
    pair_mask ahead =
        mask_and(mask_and(across, mask_swap(across)), pair_at_most(core->on[axis], obstacle->on[axis]));
    return pair_lesser(nearest, pair_select(ahead, obstacle->on[axis], pair_splat(DBL_MAX)));
}

ALWAYS_INLINE pair gaps_to(pair nearest, pair mover) {
    return pair_greater(pair_splat(0), pair_sub(nearest, mover));
}

/* A move's parts, shortened to the gaps, as one distance both ways. */
ALWAYS_INLINE pair clipped(pair parts, pair gaps) {
    parts = pair_lesser(parts, gaps);
    return pair_sub(parts, pair_swap(parts));
}

/* collide.c: for any box, anywhere, by reading the chunks. A move resolves y, then x, then z. */
bool vxsi_overlaps(struct cursor *cursor, vxs_box box);
struct move vxsi_move(struct cursor *cursor, const vxs_box *outline, vxs_vec3 from, vxs_vec3 delta);

#endif
