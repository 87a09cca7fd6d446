/* From the regions that a search has found to a course. */
#ifndef VXS_PATHS_CORRIDOR_H
#define VXS_PATHS_CORRIDOR_H

#include "search.h"

/* For a start that has a way. Of a course with few points it makes only the first twenty metres or so. */
vxs_status vxsi_lay_course(struct search *search, const struct start *start, struct course *course);

#endif
