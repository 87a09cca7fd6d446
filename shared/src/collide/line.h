/* A box that goes in a straight line, not axis by axis. */
#ifndef VXS_COLLIDE_LINE_H
#define VXS_COLLIDE_LINE_H

#include "../base/geometry.h"

struct line {
    vxs_box box; /* at the start */
    vxs_vec3 delta;
};

/* The part of a line, as shares of it from 0 to 1, on which its box is in another. */
struct crossing {
    double enter, leave;
    int axis; /* of the face that it enters by, or -1 when it starts inside */
};

/* False when they only touch, or not even that. */
bool vxsi_crosses(const struct line *line, const vxs_box *obstacle, struct crossing *crossing);
/* A long line is searched in stretches of a few metres. This gives how many. */
uint32_t vxsi_stretches_of(const struct line *line);
vxs_box vxsi_stretch_box(const struct line *line, uint32_t stretch, uint32_t stretches);

#endif
