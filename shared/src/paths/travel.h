/* The journeys' part of a tick. */
#ifndef VXS_PATHS_TRAVEL_H
#define VXS_PATHS_TRAVEL_H

#include "atlas.h"
#include "traveller.h"

/* Plans, then steers. It leaves an errand in the atlas, by rising id, for each door that a body wants opened.
 */
vxs_status vxsi_steer_journeys(vxs_world *world);

#endif
