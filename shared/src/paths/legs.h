/* The ways into a spot: from the columns next to it, and by a leap from further off. */
#ifndef VXS_PATHS_LEGS_H
#define VXS_PATHS_LEGS_H

#include "tiles.h"

/* Writes up to MAX_ENTRANCES, and gives their count. It widens `sight` by what it looks at further off. */
uint32_t vxsi_find_entrances(const struct build *build, const struct spot *spot, struct entrance *entrances,
                             struct sight *sight);
/* The range of heights in which what moves freely gets from one spot to the next. False if there is none. */
bool vxsi_find_passage(const struct build *build, const struct spot *from, const struct spot *to, double *low,
                       double *high);

#endif
