/* Getting a body out of blocks and platforms. */
#ifndef VXS_COLLIDE_ESCAPE_H
#define VXS_COLLIDE_ESCAPE_H

#include "collider.h"

#define MAX_ESCAPE_REACH 16

/* Moves the feet straight up to the first free place within reach. False when there is none. */
bool vxsi_escape_upwards(const struct collider *collider, vxs_vec3 *feet, double reach);
/*
 * Moves them to a free place at most `reach` away on each axis. The search widens in rounds, and in each
 * straight up wins over any other way. False when there is none; a free body counts as found.
 */
bool vxsi_escape(const struct collider *collider, vxs_vec3 *feet, double reach);

#endif
