#include "edges.h"
#include "../collide/neighbours.h"

/* Metres that one look for support may skip. */
#define MAX_SKIP 8.0

/* What may hold a body up along one move. */
struct supports {
    const struct footing *footing;
    bool are_read; /* and so all in the band */
    struct band band;
};

/* The space under the body, from its place after the move `low` to that after `high`. */
ALWAYS_INLINE vxs_box space_under(const struct footing *footing, pair low, pair high) {
    pair half = pair_splat(pair_first(footing->collider->outline.on[X]) - SKIN);
    vxs_box under = {.min.y = footing->feet.y - footing->rules->sneak_edge_depth, .max.y = footing->feet.y};
    set_sideways(&under.min, pair_sub(pair_add(sideways(&footing->feet), low), half));
    set_sideways(&under.max, pair_add(pair_add(sideways(&footing->feet), high), half));
    return under;
}

NEVER_INLINE bool vxsi_is_supported(const struct footing *footing) {
    vxs_box under = space_under(footing, pair_splat(0), pair_splat(0));
    return vxsi_overlaps_solid(footing->collider, &under);
}

ALWAYS_INLINE bool has_support(const struct supports *supports, pair low, pair high) {
    const struct collider *collider = supports->footing->collider;
    vxs_box under = space_under(supports->footing, low, high);
    if (!supports->are_read) {
        vxs_box asked = under; /* a copy, so that the usual case keeps the box in registers */
        return vxsi_overlaps_solid(collider, &asked);
    }
    faces mover = mover_from(&under);
    return overlaps_band(&supports->band, collider->patch, mover.on[X], mover.on[Z]);
}

/* One look along a way holds only for boxes that lie along the same axes. */
static bool may_skip(const struct footing *footing, struct flat move) {
    vxs_box way = box_swept(collider_box(footing->collider, &footing->feet),
                            (vxs_vec3){move.x, -footing->rules->sneak_edge_depth, move.z});
    return !footing->collider->platforms || !vxsi_meets_platform(footing->collider, &way) ||
           !vxsi_has_turned_neighbour(footing->collider, &way);
}

ALWAYS_INLINE pair shortened_once(pair move, double step) {
    return pair_sub(move, pair_lesser(pair_greater(move, pair_splat(-step)), pair_splat(step)));
}

ALWAYS_INLINE uint32_t parts_in(pair move) {
    return mask_bits(pair_below(pair_splat(0), pair_abs(move)));
}

/*
 * Shortens a move by sneakEdgeStep at a time, until it leads to a supported place or one of its parts becomes
 * 0. Where there is no support along many such steps, one look covers them all.
 */
static NEVER_INLINE pair shorten(const struct supports *supports, double x, double z) {
    double step = supports->footing->rules->sneak_edge_step;
    double skip = supports->are_read || may_skip(supports->footing, (struct flat){x, z}) ? MAX_SKIP : 0;
    pair move = pair_of(x, z);
    uint32_t parts = parts_in(move);
    for (uint32_t steps = 1; parts && parts_in(move) == parts && steps > 0;) {
        pair last = move;
        pair next = shortened_once(move, step);
        for (uint32_t i = 1; i < steps && parts_in(next) == parts; i++) {
            last = next;
            next = shortened_once(next, step);
        }
        if (has_support(supports, pair_lesser(move, last), pair_greater(move, last))) {
            steps /= 2;
        } else {
            move = next;
            steps *= steps * step < skip / 2 ? 2 : 1;
        }
    }
    return move;
}

NEVER_INLINE bool vxsi_keep_to_edges(const struct footing *footing, struct flat *move) {
    const struct collider *collider = footing->collider;
    double half = pair_first(collider->outline.on[X]);
    double longest = greater(fabs(move->x), fabs(move->z));
    if (longest < half - 3 * SKIN && is_on_cube(collider->patch, footing->feet))
        return true;

    pair back = pair_lesser(pair_load(move), pair_splat(0));
    pair forth = pair_greater(pair_load(move), pair_splat(0));
    vxs_box way = space_under(footing, back, forth);
    struct supports supports;
    supports.footing = footing;
    supports.are_read = !(collider->platforms && vxsi_meets_platform(collider, &way)) &&
                        vxsi_read_band(collider->terrain, collider->patch, &way, &supports.band);
    /* With the ends swapped, the space is what lies under the body all along its way. */
    if (longest < 2 * half - 3 * SKIN && (supports.are_read || may_skip(footing, *move)) &&
        has_support(&supports, forth, back))
        return true;

    *move = (struct flat){pair_first(shorten(&supports, move->x, 0)),
                          pair_second(shorten(&supports, 0, move->z))};
    if (move->x != 0 && move->z != 0) {
        pair left = shorten(&supports, move->x, move->z);
        *move = (struct flat){pair_first(left), pair_second(left)};
    }
    return false;
}
