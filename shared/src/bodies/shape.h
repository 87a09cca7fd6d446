/* The boxes of bodies, and what they collide with. */
#ifndef VXS_BODIES_SHAPE_H
#define VXS_BODIES_SHAPE_H

#include "../collide/collider.h"
#include "decks.h"
#include "outlines.h"

/* Gives a player the size that its constants and its stance say, and leaves any other body alone. */
void vxsi_size_player(vxs_world *world, uint32_t place);
void vxsi_size_players(vxs_world *world);
/* For a call between ticks. */
void vxsi_collider_of(vxs_world *world, uint32_t place, struct collider *collider);
/* The same in the coordinates of a grid, which may be the land. */
void vxsi_collider_in(vxs_world *world, const struct platform *grid, uint32_t place,
                      struct collider *collider);

ALWAYS_INLINE void watch_platforms(const vxs_world *world, uint32_t place, struct collider *collider) {
    const struct bodies *bodies = &world->bodies;
    vxsi_watch_platforms(collider, &world->platforms, &bodies->position[place], bodies->id[place],
                         bodies->marks[place].aboard);
    collider->place = place;
}

ALWAYS_INLINE vxs_box box_of(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    vxs_box outline = bodies->traits[place] & (VXS_TRAIT_LYING | VXS_TRAIT_PLATFORM)
                          ? vxsi_outline_of(world, place)
                          : standing_outline(bodies->width[place], bodies->height[place]);
    return box_moved(outline, bodies->position[place]);
}

/* How far its box may go from its feet on x or z. It is not for a platform. */
ALWAYS_INLINE double reach_of_body(const vxs_world *world, uint32_t place) {
    double half = world->bodies.width[place] * 0.5;
    if (world->bodies.traits[place] & VXS_TRAIT_LYING)
        return greater(half, world->bodies.height[place] + rules_of(world, place)->lying_pivot);
    return half;
}

#endif
