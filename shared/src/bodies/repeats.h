/*
 * A tick that would only repeat the last one is not worked out again. Either the body is asleep, since that
 * tick left it exactly as it was (also when it keeps walking into a corner), or it is steady: it keeps its
 * pace, over level ground or through the air. steady.h moves those.
 *
 * It keeps a digest of what the next tick will read. That is compared once its columns may have been written,
 * so a body that is steered as before sleeps on. Calls that change anything else about it clear the digest,
 * and so do edits near a sleeper.
 */
#ifndef VXS_BODIES_REPEATS_H
#define VXS_BODIES_REPEATS_H

#include "../move/move.h"
#include "push.h"

/*
 * The low bits of a digest say what may be repeated. The lowest are two signed bytes: how fast a steady
 * body presses into a wall on x and on z, in this unit.
 */
#define PRESS_UNIT 0.1875
#define IS_ASLEEP 0x10000U
#define IS_STEADY 0x20000U
#define DIGEST_SHIFT 20 /* above KNOWS_CELLS */

/* Metres that a tick which is repeated may ask to go on any axis. */
#define LONGEST_REPEAT 1.0

/* One term of a digest. Each has a factor of its own, so they can be summed without waiting for each other.
 */
ALWAYS_INLINE uint64_t term(uint32_t number, double value) {
    return (bits_of(value) ^ bits_of(value) >> 32) * (mix(number + 1) | 1U);
}

ALWAYS_INLINE uint64_t any_bits(vxs_vec3 v) {
    return bits_of(v.x) | bits_of(v.y) | bits_of(v.z);
}

/* It lacks what a steady body changes: its place on x and z, and in the air its height and its fall. */
ALWAYS_INLINE uint64_t digest_of(const struct bodies *bodies, uint32_t place, bool is_asleep) {
    vxs_vec3 feet = bodies->position[place];
    vxs_vec3 wish = bodies->wish[place];
    vxs_vec3 velocity = bodies->velocity[place];
    uint64_t digest = ((uint64_t)bodies->buttons[place] << 16 | bodies->flags[place]) * 0x9E3779B97F4A7C15U;
    if (is_asleep)
        digest += term(0, feet.x) + term(1, feet.z);
    if (is_asleep || bodies->flags[place] & VXS_FLAG_ON_GROUND)
        digest += term(2, feet.y) + term(3, velocity.y);
    if (any_bits(wish) | bits_of(velocity.x) | bits_of(velocity.z) |
        (bodies->traits[place] & VXS_TRAIT_LYING))
        digest += term(4, wish.x) + term(5, wish.y) + term(6, wish.z) + term(7, velocity.x) +
                  term(8, velocity.z) + term(9, bodies->speed[place]) + term(10, bodies->slide_drag[place]) +
                  term(11, bodies->yaw[place]);
    return digest >> DIGEST_SHIFT << DIGEST_SHIFT;
}

/* Carts write each other's velocities within a tick. */
ALWAYS_INLINE uint32_t trust_in(const struct bodies *bodies, uint32_t place) {
    return bit_if(!(bodies->traits[place] & VXS_TRAIT_CART), IS_TRUSTED);
}

/* ---- After a move, and before the body is written back ---- */

ALWAYS_INLINE bool is_same_vector(vxs_vec3 a, vxs_vec3 b) {
    return ((bits_of(a.x) ^ bits_of(b.x)) | (bits_of(a.y) ^ bits_of(b.y)) | (bits_of(a.z) ^ bits_of(b.z))) ==
           0;
}

/* The digest lacks the room that others leave a firm body, and the drag of an idle one in a flow. */
ALWAYS_INLINE bool falls_asleep(const vxs_world *world, uint32_t place, const struct body *body,
                                const struct outcome *outcome) {
    const struct bodies *bodies = &world->bodies;
    return is_zero(body->last_move) && !is_pushed(world, place) && body->flags == bodies->flags[place] &&
           is_same_vector(body->feet, bodies->position[place]) &&
           is_same_vector(body->velocity, bodies->velocity[place]) && outcome->reach <= LONGEST_REPEAT &&
           !outcome->in_flow && (rules_of(world, place)->firmness == 0 || is_zero(bodies->wish[place]));
}

/* On one axis: it keeps its velocity, or it presses on into the wall that has stopped it. */
ALWAYS_INLINE bool keeps_pace(double velocity, double pace, bool blocked) {
    return blocked ? within(fabs(pace), PRESS_UNIT, INT8_MAX * PRESS_UNIT)
                   : bits_of(pace) == bits_of(velocity);
}

ALWAYS_INLINE uint32_t press_of(double pace, bool blocked) {
    return blocked ? (uint8_t)(int8_t)(pace / PRESS_UNIT) : 0;
}

/* The low bits of its digest, if it is steady; else 0. */
ALWAYS_INLINE uint32_t steadiness_of(const struct body *body, const struct outcome *outcome) {
    struct flat pace = outcome->pace;
    bool at_wall_x = body->flags & VXS_FLAG_BLOCKED_X;
    bool at_wall_z = body->flags & VXS_FLAG_BLOCKED_Z;
    if (!outcome->is_plain ||
        (body->flags & VXS_FLAG_ON_GROUND && body->feet.y != floor_to_int(body->feet.y)) ||
        body->traits & VXS_TRAIT_CART || !keeps_pace(body->velocity.x, pace.x, at_wall_x) ||
        !keeps_pace(body->velocity.z, pace.z, at_wall_z))
        return 0;
    return IS_STEADY | press_of(pace.x, at_wall_x) | press_of(pace.z, at_wall_z) << 8;
}

/* ---- Before a move ---- */

/* Its digest, or 0 if that no longer holds. */
ALWAYS_INLINE uint64_t checked_digest(const struct bodies *bodies, uint32_t place) {
    uint64_t last = bodies->repeat_digest[place];
    if (!(last & IS_TRUSTED) & (last != 0)) { /* one branch, which is seldom taken */
        if ((last ^ digest_of(bodies, place, last & IS_ASLEEP)) >> DIGEST_SHIFT)
            return 0;
        bodies->repeat_digest[place] |= trust_in(bodies, place);
    }
    return last;
}

#endif
