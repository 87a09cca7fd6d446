/* How a platform takes a body along, and how the body gets on and off. Platforms have already moved. */
#ifndef VXS_MOVE_CARRYING_H
#define VXS_MOVE_CARRYING_H

#include "tick.h"

/* How far beside and below its platform a body stays aboard, and how far above. */
#define REACH_ABOARD 2.0
#define HEIGHT_ABOARD 16.0

/* The platform that a body is aboard or stands on when the tick begins, or NULL. */
const struct platform *vxsi_carrier_of(const struct body *body, const struct collider *collider);
/* Before its own move. Aboard a hull, the body and its collider are in that one's coordinates from here on.
 */
void vxsi_ride_platform(struct tick *tick);
/*
 * Once it has settled. On a platform a body's velocity is relative to that, so getting on or off changes it.
 */
void vxsi_change_platforms(struct tick *tick);
/* Last: back to the world's coordinates. */
void vxsi_leave_frame(struct tick *tick);
/* Between ticks: only what a platform that has moved does to it. */
void vxsi_give_way(struct body *body, const vxs_rules *rules, struct collider *collider,
                   const struct platform *platform);

#endif
