#include "liquids.h"

#define BANK_LIFT 0.6
#define BANK_MAX_FALL 4

/* A spring towards its waterline, damped just enough not to swing. Solved for the tick's end, so it is
 * stable. */
static double floating_rise(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    const struct body *body = tick->body;
    double dt = rules->tick_duration;
    double lift = rules->buoyancy * vxsi_submerged_share(tick->collider, body->feet, body->height) - 1;
    double damping = 1 + sqrt(fabs(rules->water_gravity) * rules->buoyancy / body->height) * dt;
    return (body->velocity.y + rules->water_gravity * lift * dt) / (damping * damping);
}

double vxsi_swimming_rise(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double factor = factor_of(&tick->senses);
    double rise = tick->body->velocity.y;
    if (holds(tick, VXS_BUTTON_HOLD) && !holds(tick, VXS_BUTTON_JUMP) && rules->dive_speed > 0)
        return approach(rise, -rules->dive_speed * factor, share_of(rules, rules->water_acceleration));
    rise = rules->buoyancy > 0 ? floating_rise(tick) : rise - rules->water_gravity * rules->tick_duration;
    if (holds(tick, VXS_BUTTON_JUMP))
        rise =
            lesser(rise + rules->swim_up_acceleration * rules->tick_duration, rules->swim_up_speed * factor);
    return greater(rise, -rules->water_sink_speed * factor);
}

double vxsi_rise_in_current(const struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    double target = tick->senses.flow.y;
    if (tick->senses.in_water && holds(tick, VXS_BUTTON_JUMP))
        target += rules->swim_up_speed * factor_of(&tick->senses);
    else if (tick->senses.in_water && holds(tick, VXS_BUTTON_HOLD))
        target -= rules->dive_speed * factor_of(&tick->senses);
    return approach(tick->body->velocity.y, target, share_of(rules, rules->water_acceleration));
}

static bool keeps_to_water(const struct tick *tick) {
    return is(tick, VXS_TRAIT_SWIMMER) && tick->rules->swimmers_stay_in_water != 0 &&
           !holds(tick, VXS_BUTTON_JUMP);
}

void vxsi_climb_bank(struct tick *tick) {
    struct body *body = tick->body;
    if (body->velocity.y < -BANK_MAX_FALL || keeps_to_water(tick))
        return;
    uint32_t pressed = pressed_walls(tick, 0);
    if (pressed && pressed & ~pressed_walls(tick, BANK_LIFT) &&
        vxsi_has_room(tick->collider, (vxs_vec3){body->feet.x, body->feet.y + BANK_LIFT, body->feet.z}))
        body->velocity.y = greater(body->velocity.y, tick->rules->liquid_exit_speed);
}

void vxsi_stay_in_water(struct tick *tick) {
    struct body *body = tick->body;
    if (!keeps_to_water(tick) || body->velocity.y <= 0 || body->motion.momentum.y > 0)
        return;
    vxs_vec3 risen = {body->feet.x, body->feet.y + body->velocity.y * tick->rules->tick_duration,
                      body->feet.z};
    if (!vxsi_senses_at(tick->collider, tick->rules, risen, body->height).in_water)
        body->velocity.y = 0;
}
