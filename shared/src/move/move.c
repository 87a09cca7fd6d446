#include "move.h"
#include "carrying.h"
#include "momentum.h"
#include "room.h"
#include "shoves.h"
#include "travel.h"
#include "velocity.h"

/* The numbered steps are those of docs/movement.md. */
ALWAYS_INLINE void move_standing(struct tick *tick) {
    if (is(tick, VXS_TRAIT_PLAYER))
        vxsi_change_stance(tick);

    sense(tick); /* 1 */
    steer(tick);
    if (tick->flies) {
        fly(tick);
    } else {
        climb_bank(tick);   /* 2 */
        accelerate(tick);   /* 3 */
        rise_or_fall(tick); /* 4 */
    }
    ask_move(tick);      /* 5 */
    keep_to_edges(tick); /* 6 */
    collide(tick);       /* 7 */
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): it misses that step 7 sets the move */
    if (tick->move.may_be_buried && vxsi_make_room(tick))
        vxsi_move_by(tick, tick->allowed);
    step_up(tick); /* 8 */
    step_down(tick);
    stay_supported(tick);
    if (tick->collider->platforms)
        vxsi_yield_to_platforms(tick);
    settle(tick); /* 9 */

    if (tick->collider->platforms)
        vxsi_change_platforms(tick);
}

ALWAYS_INLINE void remember(struct tick *tick) {
    struct motion *motion = &tick->body->motion;
    if (tick->on_ground && !tick->ends_on_ground && tick->fall_speed > 0)
        motion->grace_left = tick->rules->jump_grace;
    motion->at_wall = tick->rules->firmness > 0 && tick->move.blocked & BLOCKED_SIDEWAYS;
    if (!is_zero(motion->momentum))
        vxsi_fade_momentum(tick);
}

/* A lying body does nothing of its own accord. */
static NEVER_INLINE void lie(struct tick *tick) {
    struct body *body = tick->body;
    const vxs_rules *rules = tick->rules;
    stop(body, BLOCKED_SIDEWAYS);
    tick->senses = plain_senses();
    tick->flies = false;
    if (rules->lying_falls == 0 || is(tick, ALWAYS_FLYING)) {
        stop(body, VXS_FLAG_BLOCKED_Y);
        body->landing_speed = 0;
        tick->move = (struct sweep){.at = body->feet};
        tick->ends_on_ground = tick->on_ground;
        return;
    }
    vxs_box box = collider_box(tick->collider, &body->feet);
    tick->senses.in_missing_chunk = vxsi_soles_in_missing_chunk(tick->collider->terrain, &box);
    double rise = falling_rise(rules, body->velocity.y);
    if (vxsi_has_wet_feet(tick->collider, &body->feet))
        rise = greater(rise, -rules->water_sink_speed);
    body->velocity.y = limited_speed(rise);
    vxsi_move_by(tick, (vxs_vec3){0, body->velocity.y * rules->tick_duration, 0});
    settle(tick);
}

ALWAYS_INLINE uint32_t flags_of(const struct tick *tick) {
    /* A player's flight ends on the ground. */
    bool is_flying =
        tick->flies && !(is(tick, VXS_TRAIT_PLAYER) && tick->ends_on_ground) && !is(tick, VXS_TRAIT_SWIMMER);
    return tick->move.blocked | bit_if(tick->ends_on_ground, VXS_FLAG_ON_GROUND) |
           bit_if(tick->senses.in_water, VXS_FLAG_IN_WATER) |
           bit_if(tick->senses.climbing, VXS_FLAG_CLIMBING) | bit_if(is_flying, VXS_FLAG_FLYING) |
           bit_if(tick->senses.slowdown < 1, VXS_FLAG_SLOWED);
}

ALWAYS_INLINE bool walked_level(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    return tick->on_ground && tick->move.applied.y == 0 && !holds(tick, VXS_BUTTON_JUMP) &&
           tick->asked.y >= -SHORTEST_STRIDE &&
           greater(rules->step_height, rules->low_step_height) < 1 - SKIN;
}

ALWAYS_INLINE bool will_only_fall(const struct tick *tick) {
    return !(tick->move.blocked & VXS_FLAG_BLOCKED_Y) && !holds(tick, VXS_BUTTON_KEEPS_TO_EDGES) &&
           tick->body->motion.grace_left == 0;
}

/* A rule that makes a move depend in any new way on the body's place, or on its fall, must be named here. */
ALWAYS_INLINE bool is_plain(const struct tick *tick) {
    const uint32_t feeling = VXS_BUTTON_HOLD | VXS_BUTTON_CLIMBS_WALLS | VXS_BUTTON_FLYING;
    return (tick->ends_on_ground ? walked_level(tick) : will_only_fall(tick)) && !tick->move.met_special &&
           !holds(tick, feeling) && !tick->flies && !tick->senses.any &&
           tick->body->stance == VXS_STANCE_UPRIGHT &&
           !(tick->intent->controls && tick->intent->controls->crawl) && is_zero(tick->carried) &&
           is_zero(tick->body->motion.momentum) && tick->rules->firmness == 0;
}

ALWAYS_INLINE struct flat next_pace(struct tick *tick) {
    tick->on_ground = tick->ends_on_ground;
    double share = grip_of(tick);
    return (struct flat){approach(tick->body->velocity.x, tick->target.x, share),
                         approach(tick->body->velocity.z, tick->target.z, share)};
}

struct outcome vxsi_move(struct body *body, const struct intent *intent, const vxs_rules *rules,
                         struct collider *collider) {
    /* Field by field, since the steps set the others and zeroing them all takes a tenth of a move. */
    struct tick tick;
    tick.body = body;
    tick.intent = intent;
    tick.rules = rules;
    tick.collider = collider;
    tick.on_ground = body->flags & VXS_FLAG_ON_GROUND;
    tick.platform = NULL;
    tick.carried = NO_VECTOR;
    tick.left_platform = tick.past_rim = false;

    if (collider->near_platform)
        vxsi_ride_platform(&tick);
    bool lies = is(&tick, VXS_TRAIT_LYING);
    if (lies)
        lie(&tick);
    else
        move_standing(&tick);
    struct outcome outcome = {has_landed(&tick), .in_flow = tick.senses.any && !is_zero(tick.senses.flow),
                              .reach = lies ? 0 : greater(fabs(tick.asked.x), fabs(tick.asked.z))};
    if (!lies && outcome.landed && collider->terrain->blocks->features & BLOCK_BOUNCES)
        vxsi_bounce(&tick);
    if (!lies)
        remember(&tick);
    outcome.is_plain = !lies && is_plain(&tick);

    body->feet = tick.move.at;
    body->last_move = tick.move.applied;
    if (tick.platform || !is_zero(tick.carried))
        body->last_move = vec_add(tick.carried, body->last_move);
    if (collider->platforms)
        body->last_move = vec_clamped(body->last_move, MAX_LAST_MOVE);
    body->flags = flags_of(&tick);
    if (tick.platform && collider->frame)
        vxsi_leave_frame(&tick);
    if (outcome.is_plain)
        outcome.pace = next_pace(&tick);
    return outcome;
}
