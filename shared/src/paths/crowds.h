/* The bodies that have come to rest around each goal, counted anew in each tick. */
#ifndef VXS_PATHS_CROWDS_H
#define VXS_PATHS_CROWDS_H

#include "../base/memory.h"
#include "../bodies/parts.h"

/* An entry of a hash table, which has two for each journey. */
struct crowd {
    uint64_t goal; /* 0 in a free entry */
    uint64_t area;
};

/* The same for journeys that have the same goal, and never 0. */
uint64_t vxsi_key_of_goal(const struct journey *journey);
void vxsi_add_to_crowd(struct table *crowds, const struct journey *journey, double width);
/* Of the disc that they would fill, up to where one so wide touches it. 0 when there are none. */
double vxsi_radius_of_crowd(const struct table *crowds, const struct journey *journey, double width);

#endif
