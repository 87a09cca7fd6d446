/* Steps 6 to 9 of a move: from the move that a body asks for to where it ends. */
#ifndef VXS_MOVE_TRAVEL_H
#define VXS_MOVE_TRAVEL_H

#include "edges.h"
#include "strides.h"

ALWAYS_INLINE bool is_settling(const struct tick *tick) {
    return !tick->flies && tick->body->velocity.y <= 0;
}

ALWAYS_INLINE bool is_supported(const struct tick *tick, vxs_vec3 feet) {
    return vxsi_is_supported(&(struct footing){tick->collider, tick->rules, feet});
}

/* 6. An edge shortens the move of a guarded body. */
ALWAYS_INLINE void keep_to_edges(struct tick *tick) {
    struct body *body = tick->body;
    bool wants =
        holds(tick, VXS_BUTTON_KEEPS_TO_EDGES) || (tick->intent->by_player && holds(tick, VXS_BUTTON_HOLD));
    tick->allowed = tick->asked;
    tick->far_from_edges = false;
    tick->guarded = wants && is_settling(tick) && !tick->senses.climbing &&
                    (tick->on_ground || (!tick->senses.in_water && is_supported(tick, body->feet)));
    if (!tick->guarded)
        return;
    struct flat left = {tick->asked.x, tick->asked.z};
    tick->far_from_edges =
        vxsi_keep_to_edges(&(struct footing){tick->collider, tick->rules, body->feet}, &left);
    tick->allowed = (vxs_vec3){left.x, tick->asked.y, left.z};
    stop(body, bit_if(left.x != tick->asked.x, VXS_FLAG_BLOCKED_X) |
                   bit_if(left.z != tick->asked.z, VXS_FLAG_BLOCKED_Z));
}

/* 7. Blocks and platforms stop it. */
ALWAYS_INLINE void collide(struct tick *tick) {
    const struct body *body = tick->body;
    if (is(tick, VXS_TRAIT_NO_CLIP))
        tick->move = (struct sweep){vec_add(body->feet, tick->asked), .applied = tick->asked};
    else if (tick->senses.in_missing_chunk || !is_one_stride(tick->rules, body->width, tick->allowed))
        vxsi_move_by(tick, tick->allowed);
    else
        move_collider(tick->collider, &body->feet, &tick->allowed, &tick->move);
}

/* 8. A body that was stopped sideways tries to step up. */
ALWAYS_INLINE void step_up(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double high = tick->senses.in_water ? rules->water_step_height : rules->step_height;
    if (tick->move.blocked & BLOCKED_SIDEWAYS &&
        greater(high, rules->low_step_height) + MARGIN >= tick->move.lowest_ledge && tick->on_ground &&
        is_settling(tick))
        vxsi_take_step(tick, high);
}

/* A walker that has gone over an edge goes down to ground that lies close below, or else is in the air. */
ALWAYS_INLINE void step_down(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    struct sweep *move = &tick->move;
    if (move->stands || !tick->on_ground || tick->flies || tick->body->velocity.y >= 0 ||
        tick->senses.in_water || tick->senses.climbing || tick->senses.in_missing_chunk ||
        (rules->step_down_height == 0 && rules->surface_at_rim == 0))
        return;
    double fallen = clamp(tick->body->feet.y - move->at.y, 0, rules->step_down_height);
    struct sweep drop;
    move_collider(tick->collider, &move->at, &(vxs_vec3){0, fallen - rules->step_down_height - MARGIN, 0},
                  &drop);
    tick->past_rim = !drop.blocked && rules->surface_at_rim != 0;
    if (!drop.blocked)
        return;
    move->at.y = drop.at.y;
    move->applied.y += drop.applied.y;
    move->blocked |= VXS_FLAG_BLOCKED_Y;
}

/* A guarded body that would now end unsupported makes only its vertical move. */
ALWAYS_INLINE void stay_supported(struct tick *tick) {
    if (!tick->guarded || (tick->far_from_edges && tick->move.at.y == tick->body->feet.y) ||
        is_supported(tick, tick->move.at))
        return;
    stop(tick->body, BLOCKED_SIDEWAYS);
    tick->past_rim = false;
    vxsi_move_by(tick, (vxs_vec3){0, tick->asked.y, 0});
}

/* 9. It is on the ground if y was blocked while it fell, and each blocked axis takes its velocity. */
ALWAYS_INLINE void settle(struct tick *tick) {
    struct body *body = tick->body;
    struct sweep *move = &tick->move;
    const struct terrain *terrain = tick->collider->terrain;
    tick->fall_speed = -body->velocity.y;
    tick->ends_on_ground = move->blocked & VXS_FLAG_BLOCKED_Y && body->velocity.y < 0 && !tick->past_rim;
    body->landing_speed =
        has_landed(tick) && !vxsi_has_wet_feet(tick->collider, &move->at) ? tick->fall_speed : 0;
    stop(body, move->blocked);
    double lowest = void_floor(terrain);
    if (lesser(move->at.y - lowest, MAX_FEET - move->at.y) > MARGIN)
        return;
    move->applied.y = vxsi_cut_at_bound(lowest, body->feet.y, move->applied.y, &body->velocity.y);
    move->at.y = clamp(move->at.y, lowest, MAX_FEET);
}

#endif
