/* A ray against boxes and blocks. */
#ifndef VXS_COLLIDE_RAY_H
#define VXS_COLLIDE_RAY_H

#include "../blocks/terrain.h"
#include "line.h"

struct ray {
    double origin[3], direction[3]; /* of length 1 */
    double nearest;                 /* the farthest that a hit may still be */
    int face;                       /* the axis of the face that was hit, or -1 from inside */
    bool found;
};

vxs_status vxsi_begin_ray(const vxs_ray *given, struct ray *ray);
/* Whether the ray enters this box sooner than any before. Leaving a face that it starts on is no hit. */
bool vxsi_ray_hits(struct ray *ray, vxs_box box, bool wins_tie);
/* Against the cells that VXS_RAY_ bits name. Sets `hit` if it meets one. */
void vxsi_trace_cells(const struct terrain *terrain, struct ray *ray, uint32_t targets, vxs_cell *hit);
/* As far as it may still hit anything. */
struct line vxsi_line_of_ray(const struct ray *ray);
/* Sets the point, the normal and the distance, if it has met anything. */
void vxsi_end_ray(const struct ray *ray, vxs_hit *hit);

#endif
