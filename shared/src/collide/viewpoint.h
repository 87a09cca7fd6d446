/* Where a body is, and what it has around it. collider.h has what it can ask. */
#ifndef VXS_COLLIDE_VIEWPOINT_H
#define VXS_COLLIDE_VIEWPOINT_H

#include "platforms.h"

struct collider {
    faces outline;
    const struct terrain *terrain;     /* its home */
    struct patch *patch;               /* only a cache: an empty one will do */
    const struct platforms *platforms; /* NULL when there are none; then the rest means nothing */
    bool near_platform;
    const struct platform *frame; /* whose hull is its home, or NULL */
    vxs_body_id self;
    vxs_body_id aboard; /* the platform that carries it also when it does not stand on that, or 0 */
    uint32_t place;     /* chooses among a hull's patches */
    vxs_box start;      /* its box in the world when the tick began */
    vxs_box carried;    /* its box once its platform had carried it */
    vxs_box watched;

    /* What a move found. */
    const struct platform *carrier; /* that took it along, or NULL */
    bool has_kept_up;               /* with a hull, all the way */
};

/* Each blocked axis becomes the one that it then lies nearest to. */
ALWAYS_INLINE uint32_t flags_after_turn(uint32_t flags, struct turn turn) {
    uint32_t sideways = flags & BLOCKED_SIDEWAYS;
    return swaps_axes(turn) && sideways && sideways != BLOCKED_SIDEWAYS ? flags ^ BLOCKED_SIDEWAYS : flags;
}

ALWAYS_INLINE vxs_box collider_box(const struct collider *collider, const vxs_vec3 *feet) {
    faces mover = mover_at(&collider->outline, feet);
    return (vxs_box){{-pair_second(mover.on[X]), -pair_second(mover.on[Y]), -pair_second(mover.on[Z])},
                     {pair_first(mover.on[X]), pair_first(mover.on[Y]), pair_first(mover.on[Z])}};
}

#endif
