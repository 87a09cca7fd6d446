#ifndef VXS_WORLD_PLATFORM_CALLS_H
#define VXS_WORLD_PLATFORM_CALLS_H

#include "../bodies/state.h"

/* That of a platform which is built of blocks. */
vxs_status vxsi_find_hull(vxs_world *world, vxs_body_id id, struct hull **hull);

#endif
