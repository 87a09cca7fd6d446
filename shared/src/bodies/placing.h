/* A platform that a game moves itself, between ticks. */
#ifndef VXS_BODIES_PLACING_H
#define VXS_BODIES_PLACING_H

#include "state.h"

/* Puts a platform there, and carries and shoves others as if it had moved. */
void vxsi_place_platform(vxs_world *world, uint32_t place, vxs_vec3 position, double yaw);

#endif
