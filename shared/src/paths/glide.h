/* Whether a swimmer or a flyer gets along a straight line. */
#ifndef VXS_PATHS_GLIDE_H
#define VXS_PATHS_GLIDE_H

#include "lines.h"

/* In three dimensions. What cannot fly must stay in a liquid. */
struct stretch vxsi_glide(const struct build *build, vxs_vec3 from, vxs_vec3 to);

#endif
