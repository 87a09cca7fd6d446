/*
 * A tick that would only repeat the last one is not worked out again. Either the body is asleep, since that
 * tick left it exactly as it was (also when it keeps walking into a corner), or it walks on steadily over
 * level ground.
 *
 * It keeps a digest of what the next tick will read. That is compared once its columns may have been written,
 * so a body that is steered as before sleeps on. Calls that change anything else about it clear the digest,
 * and so do edits near a sleeper.
 */
#ifndef VXS_BODIES_REPEATS_H
#define VXS_BODIES_REPEATS_H

#include "../collide/level.h"
#include "../move/move.h"
#include "../move/strides.h"
#include "push.h"

/*
 * The low bits of a digest say what may be repeated. The lowest are two signed bytes: how fast a steady
 * walker presses into a wall on x and on z, in this unit.
 */
#define PRESS_UNIT 0.125
#define IS_ASLEEP 0x10000U
#define WALKS_STEADILY 0x20000U
#define DIGEST_SHIFT 19 /* above IS_TRUSTED */

/* Metres that a tick which is repeated may ask to go sideways. */
#define LONGEST_REPEAT 1.0
/* Far enough from the bounds that no patch reaches them. */
#define INLAND (-MIN_FEET - 16)

/* One term of a digest. Each has a factor of its own, so they can be summed without waiting for each other.
 */
ALWAYS_INLINE uint64_t term(uint32_t number, double value) {
    return (bits_of(value) ^ bits_of(value) >> 32) * (mix(number + 1) | 1U);
}

ALWAYS_INLINE uint64_t any_bits(vxs_vec3 v) {
    return bits_of(v.x) | bits_of(v.y) | bits_of(v.z);
}

/* A steady walker's place on x and z is not in it. */
ALWAYS_INLINE uint64_t digest_of(const struct bodies *bodies, uint32_t place, bool is_asleep) {
    vxs_vec3 feet = bodies->position[place];
    vxs_vec3 wish = bodies->wish[place];
    vxs_vec3 velocity = bodies->velocity[place];
    uint64_t digest = ((uint64_t)bodies->buttons[place] << 16 | bodies->flags[place]) * 0x9E3779B97F4A7C15U +
                      term(0, feet.y);
    if (is_asleep)
        digest += term(1, feet.x) + term(2, feet.z);
    if (any_bits(wish) | any_bits(velocity) | (bodies->traits[place] & VXS_TRAIT_LYING))
        digest += term(3, wish.x) + term(4, wish.y) + term(5, wish.z) + term(6, velocity.x) +
                  term(7, velocity.y) + term(8, velocity.z) + term(9, bodies->speed[place]) +
                  term(10, bodies->slide_drag[place]) + term(11, bodies->yaw[place]);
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

/* The low bits of its digest, if its next move would change only its place on a floor of cubes; else 0. */
ALWAYS_INLINE uint32_t steady_walk_of(const struct body *body, const struct outcome *outcome) {
    struct flat pace = outcome->pace;
    bool at_wall_x = body->flags & VXS_FLAG_BLOCKED_X;
    bool at_wall_z = body->flags & VXS_FLAG_BLOCKED_Z;
    if (!outcome->is_plain_walk || body->feet.y != floor_to_int(body->feet.y) ||
        body->traits & VXS_TRAIT_CART || !keeps_pace(body->velocity.x, pace.x, at_wall_x) ||
        !keeps_pace(body->velocity.z, pace.z, at_wall_z))
        return 0;
    return WALKS_STEADILY | press_of(pace.x, at_wall_x) | press_of(pace.z, at_wall_z) << 8;
}

/* ---- In place of a move ---- */

ALWAYS_INLINE int32_t press_in(uint64_t bits) {
    return (int32_t)((uint8_t)bits ^ 128U) - 128;
}

ALWAYS_INLINE int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Moves a steady walker by its velocity and its push, if nothing new lies on that way. */
ALWAYS_INLINE bool walk_on(const vxs_world *world, uint32_t place, const struct terrain *terrain,
                           struct patch *patch) {
    const struct bodies *bodies = &world->bodies;
    int32_t press_x = press_in(bodies->repeat_digest[place]);
    int32_t press_z = press_in(bodies->repeat_digest[place] >> 8);
    pair none = pair_splat(0);
    pair press = pair_mul(pair_of_ints(press_x, press_z), pair_splat(PRESS_UNIT));
    pair_mask at_wall = pair_below(none, pair_abs(press));

    const vxs_rules *rules = rules_of(world, place);
    vxs_vec3 *feet = &bodies->position[place];
    pair from = pair_of(feet->x, feet->z);
    pair pace = pair_add(press, pair_of(bodies->velocity[place].x, bodies->velocity[place].z));
    pair dt = pair_splat(rules->tick_duration);
    pair asked = pair_mul(pair_add(pace, pair_load(&pushes_in_tick(world)[place])), dt);
    if (mask_bits(mask_and(at_wall, pair_below(pair_mul(asked, press), pair_splat(MARGIN)))))
        return false;
    /* The press was rounded down, so at a wall this is the most that it may ask for. */
    pair rounding = pair_mul(pair_of_ints(sign_of(press_x), sign_of(press_z)), pair_splat(PRESS_UNIT));
    asked = pair_add(asked, pair_mul(rounding, dt));
    double width = bodies->width[place];
    double one_stride = lesser(lesser(width, longest_stride_of(rules)), LONGEST_REPEAT) - 5 * SKIN;
    if (!mask_both(mask_and(pair_below(pair_abs(asked), pair_splat(one_stride)),
                            pair_below(pair_abs(from), pair_splat(INLAND)))))
        return false;

    pair delta = pair_select(at_wall, none, asked);
    /* One that has come to a stop should fall asleep. */
    if (!mask_bits(pair_below(none, pair_abs(delta))) && !is_pushed(world, place))
        return false;
    struct way way = {from,
                      asked,
                      delta,
                      width * 0.5,
                      floor_to_int(feet->y),
                      -floor_to_int(-bodies->height[place]),
                      sign_of(press_x),
                      sign_of(press_z)};
    if (!is_level_way(terrain, patch, way))
        return false;
    pair to = pair_add(from, delta);
    feet->x = pair_first(to);
    feet->z = pair_second(to);
    bodies->last_move[place] = (vxs_vec3){pair_first(delta), 0, pair_second(delta)};
    return true;
}

/* The terrain and the patch are those of the grid in whose coordinates its row is. */
ALWAYS_INLINE bool repeats_tick(const vxs_world *world, uint32_t place, const struct terrain *terrain,
                                struct patch *patch) {
    uint64_t last = world->bodies.repeat_digest[place];
    if (!(last & IS_TRUSTED)) {
        if ((last ^ digest_of(&world->bodies, place, last & IS_ASLEEP)) >> DIGEST_SHIFT)
            return false;
        world->bodies.repeat_digest[place] |= trust_in(&world->bodies, place);
    }
    return last & IS_ASLEEP ? !is_pushed(world, place) : walk_on(world, place, terrain, patch);
}

#endif
