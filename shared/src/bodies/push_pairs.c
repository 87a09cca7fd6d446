#include "push_pairs.h"

/* The most that rough_direction is off by, with some to spare. */
#define ROUGHNESS 1e-13

/* As vxsi_towards with a length of 1, but several times as fast. */
ALWAYS_INLINE pair rough_direction(uint32_t bearing) {
    /* The sine of t turns, up to a quarter, is t times a polynomial in t * t, fitted at Chebyshev's nodes. */
    static const double c[] = {6.28318530717927,   -41.34170223990409,  81.6052491490864, -76.70584754802921,
                               42.058134990647495, -15.081484788289748, 3.665863175013861};
    pair from_axes = pair_abs(pair_of_ints((int32_t)bearing, (int32_t)(bearing - HALF_TURN / 2)));
    pair t = pair_sub(pair_splat(0.25), pair_mul(from_axes, pair_splat(0.5 / HALF_TURN)));
    pair t2 = pair_mul(t, t);
    pair t4 = pair_mul(t2, t2);
    pair even = pair_splat(c[6]);
    pair odd = pair_splat(c[5]);
    even = pair_add(pair_mul(even, t4), pair_splat(c[4]));
    odd = pair_add(pair_mul(odd, t4), pair_splat(c[3]));
    even = pair_add(pair_mul(even, t4), pair_splat(c[2]));
    odd = pair_add(pair_mul(odd, t4), pair_splat(c[1]));
    even = pair_add(pair_mul(even, t4), pair_splat(c[0]));
    return pair_mul(pair_add(pair_mul(odd, t2), even), t);
}

/* A pair on the same spot, by its number in the list. */
struct parting {
    uint32_t number, bearing;
};

/* Gives each pair a push that on_grid rounds to the term of vxsi_plain_push. */
ALWAYS_INLINE void find_terms(const vxs_world *world, const struct pairs *pairs, uint32_t count,
                              struct flat *terms) {
    const struct bodies bodies = world->bodies;
    struct parting partings[MAX_PAIRS];
    struct parting *end = partings;
    for (uint32_t i = 0; i < count; i++) {
        vxs_push_body self = cylinder_of(&bodies, pairs->self[i]);
        vxs_push_body other = cylinder_of(&bodies, pairs->other[i]);
        if (!push_apart(&self, &other, &terms[i]))
            *end++ = (struct parting){i, parting_of(&bodies, pairs->self[i], pairs->other[i])};
    }
    for (const struct parting *parting = partings; parting < end; parting++) {
        struct flat *term = &terms[parting->number];
        double length = term->x;
        pair rough = pair_mul(rough_direction(parting->bearing), pair_splat(length));
        put_pair(term, rough);
        /* Only near the middle between two points of the grid could the exact one be rounded otherwise. */
        pair rounding = pair_abs(pair_sub(rough, on_grid(rough)));
        if (!mask_both(pair_below(rounding, pair_splat(GRID_STEP / 2 - ROUGHNESS))))
            *term = vxsi_towards(parting->bearing, length);
    }
}

NEVER_INLINE void vxsi_push_pairs(const vxs_world *world, const struct pairs *pairs, struct flat *sums,
                                  const uint32_t *slots) {
    uint32_t count = pairs->count;
    struct flat terms[MAX_PAIRS];
    find_terms(world, pairs, count, terms);
    struct flat *own_sums = pushes_in_tick(world);
    const struct weight *weights = world->bodies.weight;
    bool all_by_weight = pairs->all_by_weight;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t self = pairs->self[i];
        uint32_t other = pairs->other[i];
        pair term = on_grid(pair_load(&terms[i]));
        pair opposite = pair_sub(pair_splat(0), term);
        struct flat *others_sum = &sums[slots[i]];
        if (both_push_by_weight(world, all_by_weight, self, other)) {
            struct weight own = weights[self];
            struct weight others = weights[other];
            if (own.mass != others.mass) {
                term = on_grid(pair_mul(term, pair_splat(giving_way(own.mass, others.mass))));
                opposite = on_grid(pair_mul(opposite, pair_splat(giving_way(others.mass, own.mass))));
            }
            if (own.pushed_by & others.groups)
                add_push(&own_sums[self], term);
            if (others.pushed_by & own.groups)
                add_push(others_sum, opposite);
        } else {
            vxsi_add_push(world, self, other, term, &own_sums[self]);
            vxsi_add_push(world, other, self, opposite, others_sum);
        }
    }
}
