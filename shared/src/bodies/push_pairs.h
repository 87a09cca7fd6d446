/* Pushing for a list of pairs, in short loops, so that many pairs are under way at once. */
#ifndef VXS_BODIES_PUSH_PAIRS_H
#define VXS_BODIES_PUSH_PAIRS_H

#include "push.h"

#define MAX_PAIRS 512

/* Each pair is the places of two bodies. */
struct pairs {
    uint32_t self[MAX_PAIRS], other[MAX_PAIRS];
    uint32_t count;
    bool all_by_weight; /* no body of the world is firm or rides */
};

ALWAYS_INLINE bool both_push_by_weight(const vxs_world *world, bool all_do, uint32_t a, uint32_t b) {
    return all_do || (pushes_by_weight(world, a) && pushes_by_weight(world, b));
}

/* For pairs that overlap. The push on `self[i]` goes to its sum, and that on `other[i]` to `sums[slots[i]]`.
 */
void vxsi_push_pairs(const vxs_world *world, const struct pairs *pairs, struct flat *sums,
                     const uint32_t *slots);

#endif
