/* The legs that end in a spot of a tile. */
#ifndef VXS_PATHS_ENTRANCES_H
#define VXS_PATHS_ENTRANCES_H

#include "tiles.h"

/* Writes up to MAX_ENTRANCES, and gives their count. It widens `sight` by what it looks at further off. */
uint32_t vxsi_find_entrances(const struct build *build, const struct spot *spot, struct entrance *entrances,
                             struct sight *sight);

#endif
