/*
 * A tick that would only repeat the last one is not worked out again. Either the body is asleep, since that
 * tick left it exactly as it was with nothing urging it, or it walks on steadily over level ground.
 *
 * It keeps a digest of what that tick read, so that a write to the arrays is noticed without a call. Calls
 * that change anything else about it clear the digest, and so do edits near a sleeper.
 */
#ifndef VXS_BODIES_REPEATS_H
#define VXS_BODIES_REPEATS_H

#include "../collide/level.h"
#include "../move/move.h"
#include "../move/strides.h"
#include "push.h"

/* One term of a digest. Each has a factor of its own, so they can be summed without waiting for each other.
 */
ALWAYS_INLINE uint64_t term(uint32_t number, double value) {
    return (bits_of(value) ^ bits_of(value) >> 32) * (mix(number + 1) | 1U);
}

ALWAYS_INLINE uint64_t common_terms(const struct bodies *bodies, uint32_t place) {
    return ((uint64_t)bodies->buttons[place] << 16 | bodies->flags[place]) * 0x9E3779B97F4A7C15U +
           term(0, bodies->position[place].y);
}

/* ---- Sleeping ---- */

ALWAYS_INLINE uint64_t any_bits(vxs_vec3 v) {
    return bits_of(v.x) | bits_of(v.y) | bits_of(v.z);
}

/* No wish, no push and no motion. A velocity of -0 is motion: a tick would make it 0. */
ALWAYS_INLINE bool is_idle(const vxs_world *world, uint32_t place) {
    const struct bodies *bodies = &world->bodies;
    return is_zero(bodies->wish[place]) &&
           (any_bits(bodies->velocity[place]) | any_bits(bodies->last_move[place])) == 0 &&
           !is_pushed(world, place);
}

/* Never 0. */
ALWAYS_INLINE uint64_t digest_of_sleeper(const struct bodies *bodies, uint32_t place) {
    vxs_vec3 at = bodies->position[place];
    return (common_terms(bodies, place) + term(1, at.x) + term(2, at.z)) | 1U;
}

/* ---- Walking steadily ---- */

/* A walker's digest ends in two signed bytes: how fast it presses into a wall on x and on z, in these units.
 */
#define PRESS_UNIT 0.125
#define PRESS_BITS 16
/* Metres. No platform is within this of a body whose tick is repeated. */
#define LONGEST_REPEAT 1.0
/* Far enough from the bounds that no patch reaches them. */
#define INLAND (-MIN_FEET - 16)

ALWAYS_INLINE uint64_t digest_of_walker(const struct bodies *bodies, uint32_t place) {
    vxs_vec3 wish = bodies->wish[place];
    vxs_vec3 velocity = bodies->velocity[place];
    uint64_t digest = common_terms(bodies, place) + term(3, wish.x) + term(4, wish.z) + term(5, velocity.x) +
                      term(6, velocity.y) + term(7, velocity.z) + term(8, bodies->speed[place]) +
                      term(9, bodies->slide_drag[place]) + term(10, bodies->yaw[place]);
    return digest >> PRESS_BITS << PRESS_BITS;
}

/* On one axis: it keeps its velocity, or it presses on into the wall that has stopped it. */
ALWAYS_INLINE bool keeps_pace(double velocity, double pace, bool blocked) {
    return blocked ? within(fabs(pace), PRESS_UNIT, INT8_MAX * PRESS_UNIT)
                   : bits_of(pace) == bits_of(velocity);
}

ALWAYS_INLINE uint64_t press_of(double pace, bool blocked) {
    return blocked ? (uint8_t)(int8_t)(pace / PRESS_UNIT) : 0;
}

ALWAYS_INLINE int32_t press_in(uint64_t bits) {
    return (int32_t)((uint8_t)bits ^ 128U) - 128;
}

/* Whether the next move would change only its place, on a floor of cubes. */
ALWAYS_INLINE bool walks_steadily(const struct body *body, const struct outcome *outcome) {
    return outcome->is_plain_walk && body->feet.y == floor_to_int(body->feet.y) &&
           keeps_pace(body->velocity.x, outcome->pace.x, body->flags & VXS_FLAG_BLOCKED_X) &&
           keeps_pace(body->velocity.z, outcome->pace.z, body->flags & VXS_FLAG_BLOCKED_Z);
}

/* Once the body is written back. */
ALWAYS_INLINE uint64_t steady_walk_of(const struct bodies *bodies, uint32_t place, struct flat pace) {
    return digest_of_walker(bodies, place) | press_of(pace.x, bodies->flags[place] & VXS_FLAG_BLOCKED_X) |
           press_of(pace.z, bodies->flags[place] & VXS_FLAG_BLOCKED_Z) << 8;
}

ALWAYS_INLINE int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Moves it by its velocity and its push, if it walked steadily and nothing new lies on that way. */
ALWAYS_INLINE bool walk_on(const vxs_world *world, uint32_t place, const struct terrain *terrain,
                           struct patch *patch) {
    const struct bodies *bodies = &world->bodies;
    uint64_t walk = bodies->repeat_digest[place];
    if ((walk ^ digest_of_walker(bodies, place)) >> PRESS_BITS)
        return false;
    int32_t press_x = press_in(walk);
    int32_t press_z = press_in(walk >> 8);
    pair none = pair_splat(0);
    pair press = pair_mul(pair_of_ints(press_x, press_z), pair_splat(PRESS_UNIT));
    pair_mask at_wall = pair_below(none, pair_abs(press));

    const vxs_rules *rules = rules_of(world, place);
    vxs_vec3 *feet = &bodies->position[place];
    pair from = pair_of(feet->x, feet->z);
    pair pace = pair_select(at_wall, press, pair_of(bodies->velocity[place].x, bodies->velocity[place].z));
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

#endif
