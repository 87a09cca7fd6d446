/* A platform against the terrain and other platforms: block against block, each as it is turned. */
#ifndef VXS_COLLIDE_CLASH_H
#define VXS_COLLIDE_CLASH_H

#include "platforms.h"

struct clash {
    const struct platform *other; /* the land for the terrain */
    struct piece piece;           /* of that */
    vxs_vec3 point, normal;       /* in the world */
};

/* Above solid terrain, a body that is this high and looks no further down cannot feel it. */
#define CLEARANCE 0.75

/* Before a move: finds how high the terrain reaches around it, so that those aboard need not look. */
void vxsi_find_land_top(const struct platforms *platforms, struct platform *platform, vxs_vec3 delta);
/* False only if no block of the terrain is in the box. */
bool vxsi_is_any_land_in(const struct platforms *platforms, const vxs_box *box);
/* Once all platforms have moved: sets clear_above and is_alone. */
void vxsi_find_clearance(const struct platforms *platforms, struct platform *platform);
/* Whether a box of another grid's coordinates overlaps a platform. */
bool vxsi_is_in_platform(const struct platforms *platforms, const struct platform *platform,
                         const struct platform *grid, const vxs_box *box);
/*
 * The share of a course that a platform can make. Below 1 it sets the clash. What it is in already does not
 * stop it, and neither does a platform whose own course keeps the two as they lie.
 */
double vxsi_free_share(const struct platforms *platforms, const struct platform *platform,
                       struct displacement course, struct clash *clash);

#endif
