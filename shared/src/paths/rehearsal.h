/* Tries a leg with the real mover. */
#ifndef VXS_PATHS_REHEARSAL_H
#define VXS_PATHS_REHEARSAL_H

#include "pilot.h"

/* A rehearsal fails once it strays so far from the box around its ends. So it depends on nothing further off.
 */
#define REHEARSAL_ROOM 0.6
#define REHEARSAL_DEPTH 1.5
#define LONGEST_FALL 10 /* seconds */

/* How far beyond its box a tick may look sideways. */
static inline double reach_of_feelers(const struct build *build) {
    return NEAR_ENOUGH + (build->climbs_walls ? build->rules->cling_reach : 0);
}

/* A scratch body at rest. */
struct body vxsi_body_at(const struct build *build, vxs_vec3 feet, bool on_ground);
/* Whether the mover brings it safely to a point, or else `within` so many metres of it. */
bool vxsi_rehearse(const struct build *build, struct body start, vxs_vec3 to, enum leg leg, double within);
/* Whether it comes to no harm on its way to a point: for so many seconds, and then until it has a hold. */
bool vxsi_stays_safe(const struct build *build, const struct body *start, vxs_vec3 to, enum leg leg,
                     double speed, double seconds);
/* Of all that a rehearsal from rest depends on besides the build. */
uint64_t vxsi_digest_of_rehearsal(const struct build *build, const struct body *body, vxs_vec3 to,
                                  enum leg leg);

#endif
