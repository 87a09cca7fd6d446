/* The boxes of bodies. An outline is a box around feet at the origin. */
#ifndef VXS_GEOMETRY_H
#define VXS_GEOMETRY_H

#include "world.h"

ALWAYS_INLINE vxs_box standing_outline(double width, double height) {
    double half = width * 0.5;
    return (vxs_box){{-half, 0, -half}, {half, height, half}};
}

ALWAYS_INLINE vxs_vec3 vec_add(vxs_vec3 a, vxs_vec3 b) {
    return (vxs_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE vxs_box box_moved(vxs_box box, vxs_vec3 by) {
    return (vxs_box){vec_add(by, box.min), vec_add(by, box.max)};
}

vxs_box vxsi_body_outline(const vxs_world *world, uint32_t place);
/* For the functions without a world, where a size may be 0. */
vxs_status vxsi_check_size(double width, double height);

#endif
