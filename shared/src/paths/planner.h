/* Plans for the journeys that ask, the longest waiting first, until a tick's work is spent. */
#ifndef VXS_PATHS_PLANNER_H
#define VXS_PATHS_PLANNER_H

#include "../bodies/state.h"

/* For the atlas's errands. Without memory, some go on waiting. */
vxs_status vxsi_plan_journeys(vxs_world *world);

#endif
