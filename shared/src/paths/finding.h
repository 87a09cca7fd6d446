/* One whole path at once. */
#ifndef VXS_PATHS_FINDING_H
#define VXS_PATHS_FINDING_H

#include "../bodies/state.h"
#include "ends.h"

/* From where a body at `feet` comes to rest. It is good until the atlas is next used. */
vxs_status vxsi_find_path(vxs_world *world, struct build build, vxs_vec3 feet, struct goal goal, double range,
                          vxs_path *path);

#endif
