/* Projectiles fly once all other bodies have moved, and hit them where they are then. */
#ifndef VXS_BODIES_PROJECTILES_H
#define VXS_BODIES_PROJECTILES_H

#include "state.h"

/* Shots, rays and new blocks all pass through bodies with one of these traits. */
#define NO_SUBSTANCE ((uint32_t)VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP)

/* Whether a body is a projectile that misses another: its owner, or what its owner rides. */
bool vxsi_spares(const vxs_world *world, uint32_t place, uint32_t other);
/* Between ticks: takes one along that is stuck in a platform which has moved. */
void vxsi_follow_holder(vxs_world *world, uint32_t place, const struct platform *platform);
void vxsi_fly_projectiles(vxs_world *world);

#endif
