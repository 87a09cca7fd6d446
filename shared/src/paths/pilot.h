/* Steering a body to a point. The planner rehearses a leg with the same steering that later walks it. */
#ifndef VXS_PATHS_PILOT_H
#define VXS_PATHS_PILOT_H

#include "../collide/collider.h"
#include "lines.h"

/* That a climber goes up or down in one leg. */
#define HIGHEST_WALL 64.0
/* How near counts as being at a point. */
#define NEAR_ENOUGH 0.1
/* A rehearsal fails once it strays so far from the box around its ends. So it depends on nothing further off.
 */
#define REHEARSAL_ROOM 0.6
#define REHEARSAL_DEPTH 1.5

/* Whether it stands, swims, climbs or flies, and so has a say in where it goes. */
static inline bool is_in_control(const struct body *body) {
    return body->flags & (VXS_FLAG_ON_GROUND | VXS_FLAG_IN_WATER | VXS_FLAG_CLIMBING) ||
           body->traits & ALWAYS_FLYING;
}

/* How far beyond its box a tick may look sideways. */
static inline double reach_of_feelers(const struct build *build) {
    return NEAR_ENOUGH + (build->climbs_walls ? build->rules->cling_reach : 0);
}

/* One tick's input. A leg that was rehearsed is always taken at walk_speed, as it was then. */
struct intent vxsi_pilot(const struct build *build, struct body *body, struct collider *collider, vxs_vec3 to,
                         enum leg leg, double speed);
/* Whether it could stop here. A body counts as on the ground for a tick after it has gone over an edge. */
bool vxsi_is_settled(const struct build *build, const struct body *body);
bool vxsi_has_reached(const struct build *build, const struct body *body, vxs_vec3 point, double nearness);
/* A scratch body at rest. */
struct body vxsi_body_at(const struct build *build, vxs_vec3 feet, bool on_ground);
/* Whether the mover brings it safely to a point, or else `within` so many metres of it. */
bool vxsi_rehearse(const struct build *build, struct body body, vxs_vec3 to, enum leg leg, double within);
/* Of all that a rehearsal from rest depends on besides the build. */
uint64_t vxsi_digest_of_rehearsal(const struct build *build, const struct body *body, vxs_vec3 to,
                                  enum leg leg);

#endif
