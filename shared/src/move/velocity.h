/* Steps 1 to 5 of a move: from a body's senses and its steering to the move that it asks for. */
#ifndef VXS_MOVE_VELOCITY_H
#define VXS_MOVE_VELOCITY_H

#include "jumps.h"
#include "liquids.h"

#define COASTING_SLIPPERINESS 0.9 /* of water, for a boat */

/* 1. What it is in and on. */
ALWAYS_INLINE void sense(struct tick *tick) {
    tick->senses = plain_senses();
    if (is(tick, VXS_TRAIT_NO_CLIP))
        return;
    const struct body *body = tick->body;
    const struct collider *collider = tick->collider;
    uint32_t features = patch_holds(collider->patch, body->width * 0.5, body->height, body->feet)
                            ? collider->patch->state
                            : vxsi_features_around(collider, &body->feet, &body->velocity);
    bool climbs_walls = holds(tick, VXS_BUTTON_CLIMBS_WALLS);
    if (features & SENSED_FEATURES || climbs_walls || collider->near_platform)
        vxsi_sense(&(struct feeler){collider, tick->rules, body->feet, body->height, tick->on_ground,
                                    climbs_walls, collider->near_platform},
                   features, &tick->senses);
}

/* The speed that a player's controls ask for. */
ALWAYS_INLINE double speed_of_gait(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    bool uses_item = holds(tick, VXS_BUTTON_USING_ITEM);
    bool sprints = holds(tick, VXS_BUTTON_SPRINT) && tick->intent->forwards && !uses_item;
    double speed = sprints ? rules->sprint_speed : rules->walk_speed;
    if (tick->flies)
        speed = sprints ? rules->fly_sprint_speed : rules->fly_speed;
    else if (tick->senses.in_water)
        speed = rules->swim_speed;
    else if (tick->body->stance == VXS_STANCE_CRAWLING)
        speed = rules->crawl_speed;
    else if (holds(tick, VXS_BUTTON_HOLD) || tick->body->stance == VXS_STANCE_CROUCHING)
        speed = rules->sneak_speed;
    return uses_item ? speed * rules->using_item_factor : speed;
}

/* To length 1, if it is longer. */
ALWAYS_INLINE vxs_vec3 shortened(vxs_vec3 wish) {
    /* Up to here the root is exactly 1. */
    if (length_squared(wish) <= 1 + DBL_EPSILON)
        return wish;
    double length = sqrt(length_squared(wish));
    return (vxs_vec3){wish.x / length, wish.y / length, wish.z / length};
}

/* Its wish and its speed, and whether it follows them on y too. */
ALWAYS_INLINE void steer(struct tick *tick) {
    const struct intent *intent = tick->intent;
    tick->flies = flies_freely(tick->body->traits, intent->buttons, tick->senses.in_water);
    tick->speed = intent->by_gait ? speed_of_gait(tick) : intent->speed;
    bool rises = tick->flies && !is(tick, VXS_TRAIT_PLAYER);
    tick->wish = shortened((vxs_vec3){intent->wish.x, rises ? intent->wish.y : 0, intent->wish.z});
}

/* A firm body walks no further than there is room ahead of it. */
ALWAYS_INLINE double speed_among_others(const struct tick *tick, double speed) {
    return tick->rules->firmness > 0 ? lesser(speed, tick->intent->room_ahead * tick->rules->tick_rate)
                                     : speed;
}

/* Towards what it wants, on top of the flow that it is in and its momentum. */
ALWAYS_INLINE void approach_sideways(struct tick *tick, struct flat wanted, double share) {
    struct body *body = tick->body;
    const vxs_vec3 *flow = &tick->senses.flow;
    tick->share = share;
    tick->target = (struct flat){wanted.x + (flow->x + body->motion.momentum.x),
                                 wanted.z + (flow->z + body->motion.momentum.z)};
    body->velocity.x = approach(body->velocity.x, tick->target.x, share);
    body->velocity.z = approach(body->velocity.z, tick->target.z, share);
}

/* 2. A bank lifts it out of a liquid. */
ALWAYS_INLINE void climb_bank(struct tick *tick) {
    if (tick->senses.feet_in_liquid && !tick->senses.in_water)
        vxsi_climb_bank(tick);
}

/* The share of its old velocity that it holds on to by sliding. */
ALWAYS_INLINE double keep_of(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double usual = is(tick, VXS_TRAIT_CART) ? rules->coast_drag : rules->foot_drag;
    double drag = tick->intent->slide_drag < 0 ? usual : tick->intent->slide_drag;
    if (!tick->senses.in_water)
        return slide_keep(rules, tick->senses.surface.slipperiness, drag, rules->tick_duration);
    bool is_boat = rules->buoyancy > 0 && drag >= rules->coast_drag;
    return is_boat ? slide_keep(rules, COASTING_SLIPPERINESS, drag, rules->tick_duration) : 0;
}

/* The share of the way to the velocity that it wants, which a body that does not fly goes in one tick. */
ALWAYS_INLINE double grip_of(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double acceleration = tick->senses.in_water ? rules->water_acceleration
                          : tick->on_ground     ? rules->ground_acceleration
                                                : rules->air_acceleration;
    return share_of(rules, acceleration) * (1 - keep_of(tick));
}

/* 3. Its horizontal velocity approaches what it wants. */
ALWAYS_INLINE void accelerate(struct tick *tick) {
    double speed = speed_among_others(tick, tick->speed * factor_of(&tick->senses));
    approach_sideways(tick, (struct flat){tick->wish.x * speed, tick->wish.z * speed}, grip_of(tick));
}

ALWAYS_INLINE double falling_rise(const vxs_rules *rules, double rise) {
    return greater(rise - rules->gravity * rules->tick_duration, -rules->terminal_velocity);
}

ALWAYS_INLINE double climbing_rise(const struct tick *tick, double falling) {
    if (holds(tick, VXS_BUTTON_JUMP) || pressed_walls(tick, 0))
        return tick->rules->climb_speed;
    return greater(falling, holds(tick, VXS_BUTTON_HOLD) ? 0 : -tick->rules->climb_down_speed);
}

/* 4. Its vertical velocity follows from a current, a liquid, gravity or a ladder. */
ALWAYS_INLINE void rise_or_fall(struct tick *tick) {
    const struct senses *senses = &tick->senses;
    double rise = falling_rise(tick->rules, takes_off(tick) ? jump_speed(tick) : tick->body->velocity.y);
    if (senses->flow.y < 0 && !senses->in_water && tick->rules->gravity_in_draughts != 0)
        rise = lesser(rise, vxsi_rise_in_current(tick));
    else if (senses->flow.y != 0)
        rise = vxsi_rise_in_current(tick);
    else if (senses->in_water)
        rise = vxsi_swimming_rise(tick);
    else if (senses->climbing)
        rise = climbing_rise(tick, rise);
    tick->body->velocity.y = rise * senses->slowdown;
}

/* 2 to 4 for a body that flies, or a swimmer in water: all three axes approach what it wants. */
ALWAYS_INLINE void fly(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    struct body *body = tick->body;
    double factor = tick->senses.liquid_factor * tick->senses.slowdown;
    double speed = speed_among_others(tick, tick->speed);
    double rise = tick->intent->by_player ? (holds(tick, VXS_BUTTON_JUMP) - holds(tick, VXS_BUTTON_HOLD)) *
                                                rules->fly_vertical_speed
                                          : tick->wish.y * tick->speed;
    approach_sideways(tick, (struct flat){tick->wish.x * speed * factor, tick->wish.z * speed * factor},
                      share_of(rules, rules->fly_acceleration));
    body->velocity.y = approach(body->velocity.y,
                                rise * factor + (tick->senses.flow.y + body->motion.momentum.y), tick->share);
    tick->senses.climbing = false;
    if (tick->senses.in_water)
        vxsi_stay_in_water(tick);
}

/* 5. It asks to move by its velocity and the push of others. */
ALWAYS_INLINE void ask_move(struct tick *tick) {
    double dt = tick->rules->tick_duration;
    struct flat push = tick->intent->push;
    const vxs_vec3 *feet = &tick->body->feet;
    vxs_vec3 *velocity = &tick->body->velocity;
    *velocity = limited_velocity(*velocity);
    tick->asked = (vxs_vec3){(velocity->x + push.x) * dt, velocity->y * dt, (velocity->z + push.z) * dt};
    if (is_far_from_bounds(feet))
        return;
    /* Before the move, because a body that is pulled back afterwards may end in a block or off its edge. */
    tick->asked.x = vxsi_cut_at_bound(MIN_FEET, feet->x, tick->asked.x, &velocity->x);
    tick->asked.z = vxsi_cut_at_bound(MIN_FEET, feet->z, tick->asked.z, &velocity->z);
}

#endif
