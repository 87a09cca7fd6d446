#include "edges.h"
#include "../collide/neighbours.h"

/* Metres that one look for support may skip. */
#define MAX_SKIP 8.0

/* The space under the body, from its place at `low` to its place at `high`. */
ALWAYS_INLINE bool has_support(const struct footing *footing, struct flat low, struct flat high) {
    double half = pair_first(footing->collider->outline.on[X]) - SKIN;
    double y = footing->feet.y;
    vxs_box under = {{low.x - half, y - footing->rules->sneak_edge_depth, low.z - half},
                     {high.x + half, y, high.z + half}};
    return vxsi_overlaps_solid(footing->collider, &under);
}

NEVER_INLINE bool vxsi_is_supported(const struct footing *footing) {
    struct flat at = {footing->feet.x, footing->feet.z};
    return has_support(footing, at, at);
}

ALWAYS_INLINE struct flat nearer_end(const struct footing *footing, struct flat a, struct flat b) {
    return (struct flat){footing->feet.x + lesser(a.x, b.x), footing->feet.z + lesser(a.z, b.z)};
}

ALWAYS_INLINE struct flat further_end(const struct footing *footing, struct flat a, struct flat b) {
    return (struct flat){footing->feet.x + greater(a.x, b.x), footing->feet.z + greater(a.z, b.z)};
}

/* One look along a way holds only for boxes that lie along the same axes. */
static bool may_skip(const struct footing *footing, struct flat move) {
    if (!footing->collider->platforms)
        return true;
    vxs_box way = box_swept(collider_box(footing->collider, &footing->feet),
                            (vxs_vec3){move.x, -footing->rules->sneak_edge_depth, move.z});
    return !vxsi_meets_platform(footing->collider, &way) ||
           !vxsi_has_turned_neighbour(footing->collider, &way);
}

/* With the ends swapped, the space is what lies under the body all along its way. */
NEVER_INLINE bool vxsi_is_far_from_edges(const struct footing *footing, double x, double z) {
    struct flat none = {0, 0};
    struct flat move = {x, z};
    double half = pair_first(footing->collider->outline.on[X]);
    double longest = greater(fabs(x), fabs(z));
    if (longest < half - 3 * SKIN && is_on_cube(footing->collider->patch, footing->feet))
        return true;
    return longest < 2 * half - 3 * SKIN && may_skip(footing, move) &&
           has_support(footing, further_end(footing, none, move), nearer_end(footing, none, move));
}

ALWAYS_INLINE struct flat shortened_once(struct flat move, double step) {
    return (struct flat){move.x - clamp(move.x, -step, step), move.z - clamp(move.z, -step, step)};
}

/*
 * Shortens a move by sneakEdgeStep at a time, until it leads to a supported place or one of its parts becomes
 * 0. Where there is no support along many such steps, one look covers them all.
 */
static NEVER_INLINE struct flat shorten(const struct footing *footing, struct flat move) {
    double step = footing->rules->sneak_edge_step;
    double skip = may_skip(footing, move) ? MAX_SKIP : 0;
    int parts = (move.x != 0) + (move.z != 0);
    for (uint32_t steps = 1; parts > 0 && (move.x != 0) + (move.z != 0) == parts && steps > 0;) {
        struct flat last = move;
        struct flat next = shortened_once(move, step);
        for (uint32_t i = 1; i < steps && (next.x != 0) + (next.z != 0) == parts; i++) {
            last = next;
            next = shortened_once(next, step);
        }
        if (has_support(footing, nearer_end(footing, move, last), further_end(footing, move, last))) {
            steps /= 2;
        } else {
            move = next;
            steps *= steps * step < skip / 2 ? 2 : 1;
        }
    }
    return move;
}

NEVER_INLINE struct flat vxsi_shorten_at_edges(const struct footing *footing, struct flat move) {
    move = (struct flat){shorten(footing, (struct flat){move.x, 0}).x,
                         shorten(footing, (struct flat){0, move.z}).z};
    return move.x != 0 && move.z != 0 ? shorten(footing, move) : move;
}
