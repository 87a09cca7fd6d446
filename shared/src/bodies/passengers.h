/* What platforms do to bodies besides their moves: taking them aboard, turning and crushing them. */
#ifndef VXS_BODIES_PASSENGERS_H
#define VXS_BODIES_PASSENGERS_H

#include "../collide/collider.h"
#include "state.h"

/* Beyond this, whole turns are taken off a yaw, so that it stays precise. */
#define LARGE_YAW 36000.0

/* Turns its yaw and its wish as a platform has turned. */
ALWAYS_INLINE void turn_alone(const struct bodies *bodies, uint32_t place, const struct platform *by) {
    double yaw = bodies->yaw[place] + by->turned;
    bodies->yaw[place] = fabs(yaw) > LARGE_YAW ? within_half_a_turn(yaw) : yaw;
    if (!(bodies->traits[place] & VXS_TRAIT_PLAYER) && !is_zero(bodies->wish[place]))
        bodies->wish[place] = vec_clamped(turned(by->turn, bodies->wish[place]), VXS_MAX_MAGNITUDE);
}

/* And those of its riders. */
void vxsi_turn_body(vxs_world *world, uint32_t place, const struct platform *by);
/* After a move with a collider that watched platforms: keeps what that found, and reports crushes. */
void vxsi_note_passage(vxs_world *world, uint32_t place, const struct collider *collider, bool in_tick);
/*
 * For a body that is new, teleported or unseated: takes it aboard the hull that it is in or over, and gives
 * its velocity relative to that. With `on_boxes` it counts from a box that it stands on too.
 */
vxs_vec3 vxsi_embark(vxs_world *world, uint32_t place, vxs_vec3 velocity, bool on_boxes);

#endif
