/* Velocity that comes from outside: impulses, assignments and bounces. */
#ifndef VXS_MOVE_MOMENTUM_H
#define VXS_MOVE_MOMENTUM_H

#include "tick.h"

/* Between ticks: a change in m/s that steering does not undo. */
void vxsi_add_velocity(struct body *body, const vxs_rules *rules, uint32_t buttons, vxs_vec3 change);
/* Likewise, to this velocity. */
void vxsi_set_velocity(struct body *body, const vxs_rules *rules, uint32_t buttons, vxs_vec3 velocity);
/* At the end of a tick. */
void vxsi_fade_momentum(struct tick *tick);
/* For a body that has just landed. */
void vxsi_bounce(struct tick *tick);

#endif
