/* Steering a body to a point. The planner rehearses a leg with the same steering that later walks it. */
#ifndef VXS_PATHS_PILOT_H
#define VXS_PATHS_PILOT_H

#include "../collide/collider.h"
#include "lines.h"

/* That a climber goes up or down in one leg. */
#define HIGHEST_WALL 64.0
/* How near counts as being at a point. */
#define NEAR_ENOUGH 0.1
#define EXACTLY 0.02
#define STILL 0.05 /* m/s */

/* Whether it stands, swims, climbs or flies, and so has a say in where it goes. */
static inline bool is_in_control(const struct body *body) {
    return body->flags & (VXS_FLAG_ON_GROUND | VXS_FLAG_IN_WATER | VXS_FLAG_CLIMBING) ||
           body->traits & ALWAYS_FLYING;
}

/*
 * Sets one tick's input, and gives the metres before the point at which it would start to brake. A leg that
 * was rehearsed is always taken at walk_speed, as it was then.
 */
double vxsi_pilot(const struct build *build, struct body *body, struct collider *collider, vxs_vec3 to,
                  enum leg leg, double speed, struct intent *intent);
/* Whether it could stop here. A body counts as on the ground for a tick after it has gone over an edge. */
bool vxsi_is_settled(const struct build *build, const struct body *body);
bool vxsi_has_reached(const struct build *build, const struct body *body, vxs_vec3 point, double nearness);

#endif
