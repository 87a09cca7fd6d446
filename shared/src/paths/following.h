/* What a traveller makes of its journey in a tick: it passes points, arrives, gives up, or asks for a plan.
 */
#ifndef VXS_PATHS_FOLLOWING_H
#define VXS_PATHS_FOLLOWING_H

#include "traveller.h"

void vxsi_follow(struct traveller *traveller);
/* It stops and asks for a new plan, and gives up when that has happened too often. */
void vxsi_suffer_setback(const struct traveller *traveller);

static inline uint32_t ticks_of_glance(const vxs_world *world) {
    return (uint32_t)greater(GLANCE * world->rules.tick_rate + 0.5, 1);
}

/* Once in so many ticks. The phase keeps bodies from all doing a thing in the same one. */
static inline bool is_time_for(const vxs_world *world, uint32_t ticks, uint32_t phase) {
    return (((uint32_t)world->tick + phase) & INT32_MAX) % ticks == 0;
}

#endif
