/* A block type keeps its shape, so stairs that are put down turned are of another type. */
#ifndef VXS_WORLD_TURNED_TYPES_H
#define VXS_WORLD_TURNED_TYPES_H

#include "../bodies/state.h"

/* The type that is this one after whole quarter turns. If the world has none, it is defined. */
vxs_status vxsi_turned_type(vxs_world *world, uint32_t id, struct turn turn, uint32_t *twin);

#endif
