/* What holds a body up. */
#ifndef VXS_COLLIDE_GROUND_H
#define VXS_COLLIDE_GROUND_H

#include "collider.h"

struct ground {
    const struct block *block;       /* NULL when nothing does */
    const struct platform *platform; /* NULL for the terrain */
    vxs_cell cell;                   /* of that grid */
};

/*
 * Of the boxes whose top is at the feet: the one under their middle, or else the one under most of the body.
 * A platform wins a tie. With `at_start`, which is for a collider in the world's coordinates, platforms
 * count where they were when the tick began.
 */
struct ground vxsi_ground_at(const struct collider *collider, vxs_vec3 feet, bool at_start);
/*
 * For a body that a move left on the ground. A move settles y first, so it may have left that ground since.
 */
struct ground vxsi_ground_after(const struct collider *collider, vxs_vec3 feet, vxs_vec3 moved);

#endif
