/* Boxes in a form that tests both directions of an axis at once, without a branch. */
#ifndef VXS_COLLIDE_FACES_H
#define VXS_COLLIDE_FACES_H

#include "../base/geometry.h"
#include "../base/pair.h"
#include "../blocks/types.h"

#define BLOCKED_SIDEWAYS ((uint32_t)VXS_FLAG_BLOCKED_X | VXS_FLAG_BLOCKED_Z)

/*
 * An obstacle is (min, -max) on each axis and a mover (max, -min). They overlap when each of the obstacle's
 * six numbers is below the mover's; the first of a pair faces a move up the axis, the second one down it.
 */
typedef struct faces {
    pair on[3];
} faces;

/*
 * How far an outline got from a position. The box is always worked out afresh from the position, as the next
 * tick will, so that rounding can never leave a body deeper in a block than the move saw it.
 */
struct sweep {
    vxs_vec3 at, applied;
    uint32_t blocked;    /* VXS_FLAG_BLOCKED_ bits */
    bool may_be_buried;  /* false only if it began outside all blocks */
    bool stands;         /* true only if it stayed level, and ends right on top of something */
    bool met_special;    /* a hint that a solid block other than a plain cube was on its way */
    double lowest_ledge; /* no top of anything along the way is less high above where it began */
};

ALWAYS_INLINE uint32_t blocked_on(int axis) {
    return (uint32_t)VXS_FLAG_BLOCKED_X << axis;
}

ALWAYS_INLINE pair sideways(const vxs_vec3 *v) {
    return pair_of(v->x, v->z);
}

ALWAYS_INLINE void set_sideways(vxs_vec3 *v, pair to) {
    v->x = pair_first(to);
    v->z = pair_second(to);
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

ALWAYS_INLINE faces obstacle_from(const vxs_box *box) {
    return (faces){{pair_of(box->min.x, -box->max.x), pair_of(box->min.y, -box->max.y),
                    pair_of(box->min.z, -box->max.z)}};
}

ALWAYS_INLINE faces mover_at(const faces *outline, const vxs_vec3 *at) {
    return (faces){{pair_add(both_ways(at->x), outline->on[X]), pair_add(both_ways(at->y), outline->on[Y]),
                    pair_add(both_ways(at->z), outline->on[Z])}};
}

ALWAYS_INLINE pair core_of(pair mover) {
    return pair_sub(mover, pair_splat(TOUCH));
}

ALWAYS_INLINE faces core_of_mover(const faces *mover) {
    return (faces){{core_of(mover->on[X]), core_of(mover->on[Y]), core_of(mover->on[Z])}};
}

/* How far above these feet the next top of a cube is. */
ALWAYS_INLINE double height_of_next_cube(double feet) {
    return pair_first(pair_ceil(pair_splat(feet + TOUCH / 2))) - feet;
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

ALWAYS_INLINE bool faces_overlap(const faces *obstacle, const faces *core) {
    return mask_both(
        mask_and(mask_and(pair_below(obstacle->on[X], core->on[X]), pair_below(obstacle->on[Y], core->on[Y])),
                 pair_below(obstacle->on[Z], core->on[Z])));
}

#endif
