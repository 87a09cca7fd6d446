/* What platforms do to a body in its tick. They have already moved. */
#ifndef VXS_MOVE_CARRYING_H
#define VXS_MOVE_CARRYING_H

#include "tick.h"

/* Before its own move: the platform that it stands on takes it along. */
void vxsi_ride_platform(struct tick *tick);
/* After its own move: platforms that came into it shove it, or pass through it. */
void vxsi_yield_to_platforms(struct tick *tick);
/*
 * Once it has settled. On a platform a body's velocity is relative to that, so getting on or off changes it.
 */
void vxsi_change_platforms(struct tick *tick);
/* After a move that ended with this box: whether a platform that was outside the body is in it, or went
 * through. */
bool vxsi_is_crushed(const struct collider *collider, const struct platform *platform, const vxs_box *box);

#endif
