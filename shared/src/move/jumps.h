/* When a body jumps, and how fast. */
#ifndef VXS_MOVE_JUMPS_H
#define VXS_MOVE_JUMPS_H

#include "tick.h"

/* A longer tick loses more of a jump to gravity, so other rates make up the difference to jump_tick_rate. */
ALWAYS_INLINE double jump_speed(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double speed = rules->jump_velocity * tick->senses.surface.jump;
    if (rules->jump_tick_rate == 0 || speed == 0)
        return speed;
    return greater(0, speed + rules->gravity * (rules->tick_duration - 1 / rules->jump_tick_rate) * 0.5);
}

ALWAYS_INLINE bool outruns_jump(const struct tick *tick) {
    return tick->rules->jump_keeps_rise != 0 && tick->body->velocity.y > jump_speed(tick);
}

/* From the ground, within jump_grace of leaving it, or by one of its air_jumps. */
ALWAYS_INLINE bool takes_off(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    struct motion *motion = &tick->body->motion;
    bool pressed = holds(tick, VXS_BUTTON_JUMP);
    bool is_fresh = pressed && !motion->jump_held;
    bool waits = motion->jump_waits > 0;
    motion->jump_held = pressed && (rules->air_jumps > 0 || rules->jump_buffer > 0);
    if (tick->on_ground || tick->senses.in_water || tick->senses.climbing) {
        motion->air_jumps_used = motion->jump_waits = 0;
        motion->grace_left = 0;
        return tick->on_ground && (pressed || waits) && !outruns_jump(tick);
    }
    bool in_grace = motion->grace_left > STANDSTILL;
    motion->grace_left = pressed ? 0 : greater(0, motion->grace_left - rules->tick_duration);
    motion->jump_waits = (uint16_t)(motion->jump_waits - waits);
    if (!pressed || !(in_grace || is_fresh) || outruns_jump(tick))
        return false;
    if (in_grace)
        return true;
    if (motion->air_jumps_used < rules->air_jumps) {
        motion->air_jumps_used++;
        return true;
    }
    motion->jump_waits = (uint16_t)(rules->jump_buffer * rules->tick_rate + MARGIN);
    return false;
}

#endif
