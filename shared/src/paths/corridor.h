/* From the regions that a search has found to the points of a path: over spots first, and then straightened.
 */
#ifndef VXS_PATHS_CORRIDOR_H
#define VXS_PATHS_CORRIDOR_H

#include "search.h"

struct course {
    struct waypoint *points; /* the first is the start; good until the next call */
    uint32_t count;
    bool is_whole;     /* or only its first stretch */
    bool reaches_goal; /* once it is whole */
    vxs_vec3 last;     /* the spot that the whole of it leads to */
};

/* For a start that has a way. With `most` points it makes only the first twenty metres or so; with 0, all. */
vxs_status vxsi_lay_course(struct search *search, const struct start *start, uint32_t most,
                           struct course *course);

#endif
