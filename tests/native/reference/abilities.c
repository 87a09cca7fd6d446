/* The rules that a constant, a block property or a body value switches on. */
#include "tick.h"

enum { UPRIGHT = VXS_STANCE_UPRIGHT, CROUCHING = VXS_STANCE_CROUCHING, CRAWLING = VXS_STANCE_CRAWLING };

double stance_height(const vxs_rules *rules, uint32_t stance) {
    return stance == CRAWLING ? fmin(rules->crawl_height, rules->player_height)
           : stance == CROUCHING && rules->sneak_height > 0
               ? clamp(rules->sneak_height, VXS_MIN_BODY_SIZE, rules->player_height)
               : rules->player_height;
}

void take_stance(struct tick *t, uint32_t stance) {
    double height = stance_height(t->rules, stance);
    t->start.max.y += height - t->body->height;
    t->carried.max.y += height - t->body->height;
    t->body->stance = stance;
    t->body->height = height;
}

static bool try_stance(struct tick *t, uint32_t stance) {
    double height = stance_height(t->rules, stance);
    double old = t->body->height;
    vxs_box added = box_of(t->self);
    added.max.y = added.min.y + height;
    added.min.y += old - 2 * TOUCH;
    if (height > old + TOUCH && !is(t->self, VXS_TRAIT_NO_CLIP) && overlaps_solid(t->world, added)) {
        t->self->met |= KEPT_LOW;
        return false;
    }
    take_stance(t, stance);
    return true;
}

void change_stance(struct tick *t) {
    bool may_crouch = t->rules->sneak_height > 0;
    bool flies =
        is(t->self, VXS_TRAIT_NO_CLIP) || (is(t->self, VXS_TRAIT_MAY_FLY) && t->buttons & VXS_BUTTON_FLYING);
    uint32_t wanted = t->self->crawls ? CRAWLING : may_crouch && t->hold && !flies ? CROUCHING : UPRIGHT;
    if (wanted != t->body->stance && !try_stance(t, wanted) && may_crouch)
        try_stance(t, CROUCHING);
}

double jump_speed(const struct tick *t) {
    const vxs_rules *rules = t->rules;
    double speed = rules->jump_velocity * t->surface.jump;
    if (rules->jump_tick_rate == 0 || speed == 0)
        return speed;
    return fmax(0, speed + rules->gravity * (rules->tick_duration - 1 / rules->jump_tick_rate) / 2);
}

bool takes_off(struct tick *t) {
    struct hidden *hidden = t->hidden;
    const vxs_rules *rules = t->rules;
    bool gains = rules->jump_keeps_rise == 0 || t->body->velocity.y <= jump_speed(t);
    bool is_free = !t->on_ground && !t->in_water && !t->climbing;
    bool is_early = t->on_ground && gains && !t->jump && hidden->jump_waits > 0;
    bool is_late = is_free && gains && t->jump && hidden->grace_left > 1e-12;
    bool is_fresh = is_free && gains && t->jump && !is_late && !hidden->jump_held;
    bool is_extra = is_fresh && hidden->air_jumps_used < rules->air_jumps;
    hidden->jump_held = t->jump && (rules->air_jumps > 0 || rules->jump_buffer > 0);
    hidden->grace_left = is_free && !t->jump ? fmax(0, hidden->grace_left - rules->tick_duration) : 0;
    hidden->air_jumps_used = is_free ? hidden->air_jumps_used + is_extra : 0;
    hidden->jump_waits = is_free && hidden->jump_waits > 0 ? hidden->jump_waits - 1 : 0;
    if (is_fresh && !is_extra)
        hidden->jump_waits = (uint32_t)(rules->jump_buffer * rules->tick_rate + MARGIN);
    t->self->met |= is_late ? JUMPED_LATE : is_extra ? JUMPED_IN_AIR : is_early ? JUMPED_EARLY : 0U;
    return is_late || is_extra || is_early || (t->on_ground && gains && t->jump);
}

static double submerged_share(const struct tick *t) {
    vxs_vec3 feet = t->body->position;
    double top = feet.y + t->body->height;
    double wet = 0;
    for (int32_t y = (int32_t)floor(feet.y); y < top; y++)
        if (block_holding(t->world->terrain, (vxs_vec3){feet.x, y, feet.z}, 0).def.liquid)
            wet += fmin(top, y + 1) - fmax(feet.y, y);
    return wet > t->body->height - TOUCH ? 1 : wet / t->body->height;
}

double floating_rise(struct tick *t) {
    const vxs_rules *rules = t->rules;
    double dt = rules->tick_duration;
    double lift = rules->buoyancy * submerged_share(t) - 1;
    double damping = 1 + sqrt(fabs(rules->water_gravity) * rules->buoyancy / t->body->height) * dt;
    t->self->met |= FLOATED;
    return (t->body->velocity.y + rules->water_gravity * lift * dt) / (damping * damping);
}

double rise_in_current(const struct tick *t, double factor) {
    const vxs_rules *rules = t->rules;
    double own = !t->in_water ? 0 : t->jump ? rules->swim_up_speed : t->hold ? -rules->dive_speed : 0;
    double rise = t->body->velocity.y;
    return rise +
           (t->flow.y + own * factor - rise) * fmin(1, rules->water_acceleration * rules->tick_duration);
}

double speed_among_others(struct tick *t, double speed) {
    double possible = t->self->room_ahead * t->rules->tick_rate;
    t->self->met |= possible < speed ? SLOWED_BY_OTHERS : 0U;
    return fmin(speed, possible);
}

void step_down(struct tick *t, struct travel *travel) {
    double height = t->rules->step_down_height;
    if ((height == 0 && t->rules->surface_at_rim == 0) || !t->on_ground || t->body->velocity.y >= 0 ||
        t->in_water || t->climbing || t->in_missing_chunk)
        return;
    double fallen = clamp(t->body->position.y - travel->at.y, 0, height);
    struct travel dropped = move_on(t, (struct travel){travel->at, travel->applied, 0},
                                    (vxs_vec3){0, fallen - height - MARGIN, 0});
    t->past_rim = !dropped.blocked && t->rules->surface_at_rim != 0;
    if (!dropped.blocked)
        return;
    t->self->met |= dropped.at.y < travel->at.y ? STEPPED_DOWN : 0U;
    *travel = (struct travel){dropped.at, dropped.applied, travel->blocked | VXS_FLAG_BLOCKED_Y};
}

/* A move settles y first, so the ground that it landed on may lie where it began. */
void bounce(struct tick *t, struct travel travel) {
    const vxs_rules *rules = t->rules;
    struct ground ground = ground_at(t, travel.at, false);
    if (!ground.found)
        ground = ground_at(t, minus(travel.at, with_axis(travel.applied, 1, 0)), false);
    double rise = t->fall_speed * fmin(ground.block.def.bounce, 0.999);
    double jump = t->jump ? rules->jump_velocity * ground.block.def.surface_jump : 0;
    if (t->flies || t->hold || rise <= jump || rise <= fabs(rules->gravity) * rules->tick_duration)
        return;
    t->body->velocity.y = rise;
    t->lands = false;
    t->hidden->air_jumps_used = 0;
    t->self->met |= BOUNCED;
}

static void fade(double *momentum, double *velocity, double keep) {
    double kept = fabs(*momentum) < 0.001 ? 0 : *momentum * keep;
    *velocity = limited(*velocity - (*momentum - kept));
    *momentum = kept;
}

void fade_momentum(struct tick *t) {
    const vxs_rules *rules = t->rules;
    bool is_braked = t->lands || t->flies || t->in_water || t->climbing || t->slowdown < 1;
    vxs_vec3 *momentum = &t->hidden->momentum;
    if (is_nothing(*momentum))
        return;
    momentum->y = t->flies ? momentum->y : 0;
    if (!is_braked || t->left_platform)
        return;
    double sliding;
    double least; /* 0.8 in each 1/20 s */
    OK(vxs_slide_keep(t->surface.slipperiness, rules->foot_drag, rules->tick_duration, rules, &sliding));
    OK(vxs_slide_keep(0.8, 1, rules->tick_duration, NULL, &least));
    double keep = fmax(fmax(sliding, least), rules->lasting_velocity != 0 ? 1 - t->share : 0);
    fade(&momentum->x, &t->body->velocity.x, keep);
    fade(&momentum->z, &t->body->velocity.z, keep);
    if (momentum->y != 0)
        fade(&momentum->y, &t->body->velocity.y, keep);
}
