#include "momentum.h"
#include "../collide/ground.h"

/* The share of its momentum that a body keeps for 1/20 s, where anything brakes it and it does not slide. */
#define MOMENTUM_KEEP 0.8
#define LEAST_MOMENTUM 0.001
/* Just under 1, so that even the best bounce ends. */
#define MAX_BOUNCE 0.999

/* Whether steering would undo a change on this axis. A projectile has none, and a walker none on y. */
static bool is_steered_on(const struct body *body, const vxs_rules *rules, uint32_t buttons, int axis) {
    if (body->traits & (VXS_TRAIT_PROJECTILE | VXS_TRAIT_PLATFORM))
        return false;
    return axis != Y || (rules->lasting_velocity != 0 &&
                         flies_freely(body->traits, buttons, body->flags & VXS_FLAG_IN_WATER));
}

/* A launch leaves the ground at once, or a jump would replace it. It has stood there, so its jumps are back.
 */
static void launch(struct body *body, const vxs_rules *rules, double lift) {
    if (lift <= 0 || body->velocity.y <= rules->jump_velocity || !(body->flags & VXS_FLAG_ON_GROUND))
        return;
    body->flags &= ~(uint32_t)VXS_FLAG_ON_GROUND;
    body->motion.air_jumps_used = 0;
}

void vxsi_add_velocity(struct body *body, const vxs_rules *rules, uint32_t buttons, vxs_vec3 change) {
    for (int axis = X; axis <= Z; axis++) {
        double *momentum = axis_of(&body->motion.momentum, axis);
        if (is_steered_on(body, rules, buttons, axis))
            *momentum = limited_speed(*momentum + along(&change, axis));
    }
    body->velocity = limited_velocity(vec_add(body->velocity, change));
    launch(body, rules, change.y);
}

void vxsi_set_velocity(struct body *body, const vxs_rules *rules, uint32_t buttons, vxs_vec3 velocity) {
    vxs_vec3 change = vec_sub(velocity, body->velocity);
    body->velocity = velocity;
    if (rules->lasting_velocity == 0 || (is_zero(velocity) && !is_zero(change))) {
        body->motion.momentum = NO_VECTOR;
        return;
    }
    for (int axis = X; axis <= Z; axis++) {
        double *momentum = axis_of(&body->motion.momentum, axis);
        double speed = along(&velocity, axis);
        /* Never against the new velocity, or a walker that is slowed would slide backwards once it stops. */
        if (along(&change, axis) != 0 && is_steered_on(body, rules, buttons, axis))
            *momentum =
                limited_speed(clamp(*momentum + along(&change, axis), lesser(0, speed), greater(0, speed)));
    }
    launch(body, rules, change.y);
}

static void fade(double *momentum, double *velocity, double keep) {
    double kept = fabs(*momentum) < LEAST_MOMENTUM ? 0 : *momentum * keep;
    *velocity = limited_speed(*velocity - (*momentum - kept));
    *momentum = kept;
}

void vxsi_fade_momentum(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    const struct senses *senses = &tick->senses;
    struct body *body = tick->body;
    vxs_vec3 *momentum = &body->motion.momentum;
    if (!tick->flies)
        momentum->y = 0;
    bool is_braked =
        tick->ends_on_ground || tick->flies || senses->in_water || senses->climbing || senses->slowdown < 1;
    if (!is_braked || tick->left_platform)
        return;
    double sliding = slide_keep(rules, senses->surface.slipperiness, rules->foot_drag, rules->tick_duration);
    double keep = greater(sliding, vxsi_power(MOMENTUM_KEEP, 20 * rules->tick_duration));
    /* What coasts, such as a boat, keeps a shove as long as it keeps its own speed. */
    if (rules->lasting_velocity != 0)
        keep = greater(keep, 1 - tick->share);
    fade(&momentum->x, &body->velocity.x, keep);
    fade(&momentum->z, &body->velocity.z, keep);
    if (momentum->y != 0)
        fade(&momentum->y, &body->velocity.y, keep);
}

/* Most landings are far from any bouncy block, and the patch tells that without a search. */
static bool may_bounce(const struct tick *tick) {
    const struct patch *patch = tick->collider->patch;
    const struct body *body = tick->body;
    return patch->state & BLOCK_BOUNCES || tick->collider->platforms ||
           !patch_holds(patch, body->width * 0.5, body->height, body->feet) ||
           !patch_holds(patch, body->width * 0.5, body->height, tick->move.at);
}

void vxsi_bounce(struct tick *tick) {
    const vxs_rules *rules = tick->rules;
    if (!may_bounce(tick))
        return;
    const struct block *ground = vxsi_ground_after(tick->collider, tick->move.at, tick->move.applied).block;
    if (!ground || tick->flies || holds(tick, VXS_BUTTON_HOLD))
        return;
    double rise = tick->fall_speed * lesser(ground->def.bounce, MAX_BOUNCE);
    /* It rests if that would not lift it, and one that wants to jump takes the better of the two. */
    double least = holds(tick, VXS_BUTTON_JUMP) ? rules->jump_velocity * ground->def.surface_jump : 0;
    if (rise <= greater(least, fabs(rules->gravity) * rules->tick_duration))
        return;
    tick->body->velocity.y = rise;
    tick->ends_on_ground = false;
    tick->body->motion.air_jumps_used = 0;
}
