/* Plans for the journeys that ask, the longest waiting first, until a tick's work is spent. */
#ifndef VXS_PATHS_PLANNER_H
#define VXS_PATHS_PLANNER_H

#include "../bodies/state.h"
#include "ends.h"

/* Without memory, some go on waiting. The atlas has room for an errand for each journey. */
vxs_status vxsi_plan_journeys(vxs_world *world);
/* A whole path at once, from where a body at `feet` comes to rest. It is good until the atlas is next used.
 */
vxs_status vxsi_find_path(vxs_world *world, struct build build, vxs_vec3 feet, struct goal goal, double range,
                          vxs_path *path);

#endif
