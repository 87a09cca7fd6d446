#ifndef VXS_BODIES_PUSH_GRID_H
#define VXS_BODIES_PUSH_GRID_H

#include "state.h"

/* Works out the velocity that others push each body with, from the positions at which the tick begins. */
void vxsi_work_out_pushes(vxs_world *world);

#endif
