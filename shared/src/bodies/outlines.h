/* The box of a body around its feet. */
#ifndef VXS_BODIES_OUTLINES_H
#define VXS_BODIES_OUTLINES_H

#include "state.h"

/* For any body: upright, lying, or around a platform as it is turned. */
vxs_box vxsi_outline_of(const vxs_world *world, uint32_t place);
vxs_box vxsi_unturned_outline(const vxs_world *world, uint32_t place);
vxs_box vxsi_lying_outline(const vxs_rules *rules, double yaw, double width, double height);

#endif
