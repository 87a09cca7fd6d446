/* The platforms' own movement. */
#ifndef VXS_BODIES_ROUTES_H
#define VXS_BODIES_ROUTES_H

#include "state.h"

void vxsi_move_platforms(vxs_world *world);

/* 0 for NULL. */
static inline uint32_t points_in(const struct route *route) {
    return route ? (uint32_t)((size_of_row(route) - sizeof *route) / sizeof *route->points) : 0;
}

#endif
