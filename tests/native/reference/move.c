/* One tick of one body, in the order of the rules. */
#include "tick.h"

#define DRIVING_BUTTONS                                                                                      \
    ((uint32_t)VXS_BUTTON_JUMP | VXS_BUTTON_HOLD | VXS_BUTTON_SPRINT | VXS_BUTTON_USING_ITEM)

void stop(struct tick *t, uint32_t axes) {
    if (axes & VXS_FLAG_BLOCKED_X)
        t->body->velocity.x = t->hidden->momentum.x = 0;
    if (axes & VXS_FLAG_BLOCKED_Y)
        t->body->velocity.y = t->hidden->momentum.y = 0;
    if (axes & VXS_FLAG_BLOCKED_Z)
        t->body->velocity.z = t->hidden->momentum.z = 0;
}

static struct travel move_from(const struct tick *t, vxs_vec3 from, vxs_vec3 delta) {
    return move_on(t, (struct travel){.at = from}, delta);
}

/* ---- Senses and steering ---- */

static vxs_surface surface_of(struct plain_block block) {
    return (vxs_surface){block.def.surface_speed, block.def.surface_jump, block.def.slipperiness};
}

static vxs_vec3 current_in(struct plain_block block) {
    return block.def.box_count == 0 ? block.def.flow : NOTHING;
}

/* What it feels of the cells that it is in, with its feet there. */
static void feel(struct tick *t, vxs_vec3 feet) {
    const vxs_world *terrain = t->world->terrain;
    vxs_box box = placed(outline_of(t->self), feet);
    double draught = t->body->height / fmax(1, t->rules->buoyancy);
    struct plain_block waist = block_holding(terrain, feet, fmin(0.4, draught / 2));
    t->in_water = waist.def.liquid;
    t->liquid_factor = t->in_water ? waist.def.liquid_factor : 1;
    t->flow = current_in(is_nothing(current_in(waist)) ? block_holding(terrain, feet, 0.1) : waist);
    t->ladder = plain_touches_climbable(terrain, box) ? NULL : ladder_beside(t->world, box);
    t->climbing = !t->in_water && (t->ladder || plain_touches_climbable(terrain, box));
    t->slowdown = plain_slowdown(terrain, box);
}

static struct tick feeling_at(const struct tick *t, vxs_vec3 feet) {
    struct tick there = *t;
    feel(&there, feet);
    return there;
}

static void sense(struct tick *t) {
    const vxs_world *terrain = t->world->terrain;
    vxs_vec3 feet = t->body->position;
    feel(t, feet);
    t->in_missing_chunk = soles_in_missing_chunk(terrain, box_of(t->self));
    t->climbing |= !t->in_water && t->buttons & VXS_BUTTON_CLIMBS_WALLS &&
                   overlaps_solid(t->world, clinging_box(t->rules, box_of(t->self)));
    if (!t->on_ground)
        return;
    struct ground ground = ground_at(t, feet, false);
    bool at_rim = ground.platform || t->rules->surface_at_rim != 0;
    t->surface = surface_of(at_rim ? ground.block : block_holding(terrain, feet, -0.01));
    if (ground.block.def.box_count > 0)
        t->flow = plus(t->flow, ground.block.def.flow);
}

vxs_vec3 wish_of(const struct plain_body *body) {
    if (!is(body, VXS_TRAIT_PLAYER))
        return body->state.wish;
    double strafe = clamp(body->state.wish.x, -1, 1);
    double forward = clamp(body->state.wish.z, -1, 1);
    double sine;
    double cosine;
    OK(vxs_sin_cos_degrees(body->state.yaw, &sine, &cosine));
    return (vxs_vec3){forward * sine + strafe * cosine, 0, strafe * sine - forward * cosine};
}

static double speed_of_controls(const struct tick *t, bool forwards) {
    const vxs_rules *rules = t->rules;
    bool item = t->buttons & VXS_BUTTON_USING_ITEM;
    bool sprints = t->buttons & VXS_BUTTON_SPRINT && forwards && !item;
    bool sneaks = t->hold || t->body->stance == VXS_STANCE_CROUCHING;
    double speed = t->flies && sprints                      ? rules->fly_sprint_speed
                   : t->flies                               ? rules->fly_speed
                   : t->in_water                            ? rules->swim_speed
                   : t->body->stance == VXS_STANCE_CRAWLING ? rules->crawl_speed
                   : sneaks                                 ? rules->sneak_speed
                   : sprints                                ? rules->sprint_speed
                                                            : rules->walk_speed;
    return speed * (item ? rules->using_item_factor : 1);
}

static void steer(struct tick *t) {
    const struct plain_body *self = t->self;
    const struct plain_body *driver = self->driver ? self->driver : self;
    t->flies = is(self, VXS_TRAIT_NO_CLIP | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER) ||
               (is(self, VXS_TRAIT_MAY_FLY) && t->buttons & VXS_BUTTON_FLYING) ||
               (is(self, VXS_TRAIT_SWIMMER) && t->in_water);
    t->by_player = is(driver, VXS_TRAIT_PLAYER);
    bool has_own_speed = !t->player && (!self->driver || t->body->speed != 0);
    t->speed = has_own_speed ? t->body->speed : speed_of_controls(t, driver->state.wish.z > 0);
    vxs_vec3 wish = wish_of(driver);
    wish.y = t->flies && !t->player ? wish.y : 0;
    double squared = wish.x * wish.x + wish.y * wish.y + wish.z * wish.z;
    double length = squared > 1 ? sqrt(squared) : 1;
    t->wish = (vxs_vec3){wish.x / length, wish.y / length, wish.z / length};
}

/* ---- Velocity ---- */

static uint32_t pressed_axes(const struct tick *t, vxs_vec3 from) {
    return move_from(t, from, (vxs_vec3){0.05 * t->wish.x, 0, 0.05 * t->wish.z}).blocked;
}

static bool keeps_to_water(const struct tick *t) {
    return is(t->self, VXS_TRAIT_SWIMMER) && t->rules->swimmers_stay_in_water != 0 && !t->jump;
}

static void climb_bank(struct tick *t) {
    vxs_body_state *body = t->body;
    vxs_vec3 raised = {body->position.x, body->position.y + 0.6, body->position.z};
    if (!t->in_water && !keeps_to_water(t) &&
        block_holding(t->world->terrain, body->position, 0.1).def.liquid && body->velocity.y >= -4 &&
        pressed_axes(t, body->position) & ~pressed_axes(t, raised) &&
        !overlaps_solid(t->world, placed(outline_of(t->self), raised))) {
        body->velocity.y = fmax(body->velocity.y, t->rules->liquid_exit_speed);
        t->self->met |= BANKED;
    }
}

/* Towards what it wants, on top of the flow that it is in and its momentum. */
static void approach(struct tick *t, vxs_vec3 wanted, double share) {
    vxs_vec3 *v = &t->body->velocity;
    t->share = share;
    v->x += (wanted.x + (t->flow.x + t->hidden->momentum.x) - v->x) * share;
    v->z += (wanted.z + (t->flow.z + t->hidden->momentum.z) - v->z) * share;
    t->self->met |= is_nothing(t->flow) ? 0U : DRIFTED;
}

static void accelerate(struct tick *t, double factor) {
    const vxs_rules *rules = t->rules;
    double dt = rules->tick_duration;
    double acceleration = t->in_water    ? rules->water_acceleration
                          : t->on_ground ? rules->ground_acceleration
                                         : rules->air_acceleration;
    double drag = t->body->slide_drag == VXS_FOOT_DRAG ? rules->foot_drag : t->body->slide_drag;
    bool is_boat = rules->buoyancy > 0 && drag >= rules->coast_drag;
    double keep = 0;
    if (!t->in_water || is_boat)
        OK(vxs_slide_keep(t->in_water ? 0.9 : t->surface.slipperiness, drag, dt, rules, &keep));
    approach(t, times(t->wish, speed_among_others(t, t->speed * factor)),
             fmin(1, acceleration * dt) * (1 - keep));
}

static double rise_in_water(struct tick *t, double factor) {
    const vxs_rules *rules = t->rules;
    double dt = rules->tick_duration;
    double rise = t->body->velocity.y;
    if (t->hold && !t->jump && rules->dive_speed > 0) {
        t->self->met |= DIVED;
        return rise + (-rules->dive_speed * factor - rise) * fmin(1, rules->water_acceleration * dt);
    }
    rise = rules->buoyancy > 0 ? floating_rise(t) : rise - rules->water_gravity * dt;
    if (t->jump)
        rise = fmin(rise + rules->swim_up_acceleration * dt, rules->swim_up_speed * factor);
    return fmax(rise, -rules->water_sink_speed * factor);
}

static double rise_in_air(const struct tick *t, bool jumps) {
    const vxs_rules *rules = t->rules;
    double rise = jumps ? jump_speed(t) : t->body->velocity.y;
    rise = fmax(rise - rules->gravity * rules->tick_duration, -rules->terminal_velocity);
    if (!t->climbing || t->flow.y != 0)
        return rise;
    if (t->jump || pressed_axes(t, t->body->position))
        return rules->climb_speed;
    return fmax(rise, t->hold ? 0 : -rules->climb_down_speed);
}

static void rise_or_fall(struct tick *t, double factor) {
    bool jumps = takes_off(t);
    double rise = t->flow.y != 0 ? rise_in_current(t, factor)
                  : t->in_water  ? rise_in_water(t, factor)
                                 : rise_in_air(t, jumps);
    if (t->flow.y < 0 && !t->in_water && t->rules->gravity_in_draughts != 0)
        rise = fmin(rise, rise_in_air(t, jumps));
    t->body->velocity.y = rise * t->slowdown;
}

/* The bounds on y come after the move. */
static vxs_vec3 asked_move(struct tick *t) {
    vxs_vec3 *v = &t->body->velocity;
    *v = limited_velocity(*v);
    vxs_vec3 delta = times(plus(*v, t->self->push), t->rules->tick_duration);
    vxs_vec3 cut = cut_at_bounds(t->world, t->body->position, with_axis(delta, 1, 0), v);
    t->self->met |= cut.x != delta.x || cut.z != delta.z ? BOUNDED : 0U;
    return with_axis(cut, 1, delta.y);
}

/* ---- The move ---- */

static bool senses_more(const struct tick *t, vxs_vec3 feet) {
    struct tick there = feeling_at(t, feet);
    return there.in_water > t->in_water || there.slowdown < t->slowdown ||
           (there.climbing > t->climbing && !t->flies) || is_nothing(there.flow) < is_nothing(t->flow);
}

static vxs_vec3 bounded(const struct tick *t, vxs_vec3 from, vxs_vec3 piece) {
    return with_axis(cut_at_bounds(t->world, from, piece, &(vxs_vec3){0, 0, 0}), 1, piece.y);
}

static struct travel stride(const struct tick *t, vxs_vec3 from, vxs_vec3 delta) {
    double longest = fmax(t->rules->longest_stride, 0.125);
    double strides = fmax(fmax(fabs(delta.x), fabs(delta.z)) / clamp(t->body->width, 0.125, longest),
                          fabs(delta.y) / longest);
    int count = t->rules->longest_stride == 0 ? 1 : (int)fmax(1, ceil(strides));
    vxs_vec3 piece = {delta.x / count, delta.y / count, delta.z / count};
    struct travel travel = move_from(t, from, bounded(t, from, piece));
    for (int made = 1; made < count; made++) {
        if (senses_more(t, travel.at)) {
            t->self->met |= CUT_SHORT;
            break;
        }
        for (int axis = 0; axis < 3; axis++)
            if (travel.blocked & (uint32_t)VXS_FLAG_BLOCKED_X << axis)
                piece = with_axis(piece, axis, 0);
        travel = move_on(t, travel, bounded(t, travel.at, piece));
    }
    return travel;
}

/* A walker does not sink while its feet are in a missing chunk. */
static struct travel own_move(const struct tick *t, vxs_vec3 delta) {
    bool held_up = delta.y < 0 && t->in_missing_chunk && !t->flies;
    struct travel travel = stride(t, t->body->position, with_axis(delta, 1, held_up ? 0 : delta.y));
    travel.blocked |= held_up ? VXS_FLAG_BLOCKED_Y : 0U;
    return travel;
}

bool plain_supported(const struct plain_world *world, const struct plain_body *body, vxs_vec3 feet) {
    double half = body->state.width / 2 - SKIN;
    vxs_box under = {{-half, -body->rules.sneak_edge_depth, -half}, {half, 0, half}};
    return overlaps_solid(world, placed(under, feet));
}

static bool supported_after(const struct tick *t, double dx, double dz) {
    return plain_supported(t->world, t->self, plus(t->body->position, (vxs_vec3){dx, 0, dz}));
}

static void shorten(struct tick *t, double *part, uint32_t axis) {
    double step = t->rules->sneak_edge_step;
    *part = fabs(*part) <= step ? 0 : *part - copysign(step, *part);
    stop(t, axis);
    t->self->met |= SHORTENED;
}

static void keep_to_edges(struct tick *t, vxs_vec3 *delta) {
    while (delta->x != 0 && !supported_after(t, delta->x, 0))
        shorten(t, &delta->x, VXS_FLAG_BLOCKED_X);
    while (delta->z != 0 && !supported_after(t, 0, delta->z))
        shorten(t, &delta->z, VXS_FLAG_BLOCKED_Z);
    while (delta->x != 0 && delta->z != 0 && !supported_after(t, delta->x, delta->z)) {
        shorten(t, &delta->x, VXS_FLAG_BLOCKED_X);
        shorten(t, &delta->z, VXS_FLAG_BLOCKED_Z);
    }
}

static double sideways_squared(vxs_vec3 v) {
    return v.x * v.x + v.z * v.z;
}

static bool try_step(const struct tick *t, vxs_vec3 delta, double lift, struct travel *best) {
    struct travel up = move_from(t, t->body->position, (vxs_vec3){0, lift, 0});
    struct travel step = stride(t, up.at, with_axis(delta, 1, 0));
    step.applied.y = up.applied.y;
    step = move_on(t, step, (vxs_vec3){0, -up.applied.y, 0});
    if (step.applied.y <= TOUCH || sideways_squared(step.applied) <= sideways_squared(best->applied))
        return false;
    step.blocked |= VXS_FLAG_BLOCKED_Y;
    *best = step;
    return true;
}

/* The lowest top above a level, of the boxes in a region. */
static double next_ledge(const struct tick *t, vxs_box region, double level) {
    double lowest = INFINITY;
    struct cells cells = cells_along(region, NOTHING, MARGIN);
    for (size_t i = 0; i < cells.count; i++) {
        vxs_block_def block = block_in(t->world->terrain, cells.list[i]).def;
        for (int32_t k = 0; k < block.box_count; k++) {
            vxs_box box = in_cell(block.boxes[k], cells.list[i]);
            lowest = box.max.y > level && plain_boxes_overlap(region, box) ? fmin(lowest, box.max.y) : lowest;
        }
    }
    EACH_PLATFORM(platform, t->world) {
        vxs_box box = box_of(platform);
        lowest = box.max.y > level && plain_boxes_overlap(region, box) ? fmin(lowest, box.max.y) : lowest;
    }
    return lowest;
}

static bool try_ledges(const struct tick *t, vxs_vec3 delta, double high, struct travel *best) {
    double feet = t->body->position.y;
    vxs_box way = around(box_of(t->self), placed(box_of(t->self), with_axis(delta, 1, 0)));
    way.max.y = feet + high;
    double top = next_ledge(t, way, feet + TOUCH);
    while (top - feet < high && !try_step(t, delta, top - feet, best))
        top = next_ledge(t, way, top);
    return top - feet < high;
}

static void step_up(struct tick *t, vxs_vec3 delta, struct travel *travel) {
    double high = t->in_water ? t->rules->water_step_height : t->rules->step_height;
    double low = t->in_water ? fmin(high, t->rules->low_step_height) : t->rules->low_step_height;
    if (try_step(t, delta, high, travel))
        t->self->met |= t->in_water ? STEPPED_IN_WATER : STEPPED;
    else if (try_step(t, delta, low, travel))
        t->self->met |= STEPPED_LOW;
    else if (t->rules->steps_any_height != 0 && try_ledges(t, delta, high, travel))
        t->self->met |= STEPPED_ON_A_LEDGE;
}

static struct travel walk(struct tick *t) {
    double factor = t->liquid_factor * t->slowdown * t->surface.speed;
    climb_bank(t);
    accelerate(t, factor);
    rise_or_fall(t, factor);
    vxs_vec3 delta = asked_move(t);
    bool rising = t->body->velocity.y > 0;
    bool guarded = (t->buttons & VXS_BUTTON_KEEPS_TO_EDGES || (t->by_player && t->hold)) && !t->climbing &&
                   !rising && (t->on_ground || (!t->in_water && supported_after(t, 0, 0)));
    if (guarded) {
        t->self->met |= GUARDED;
        keep_to_edges(t, &delta);
    }
    make_room(t);
    struct travel travel = own_move(t, delta);
    if (travel.blocked & SIDEWAYS && t->on_ground && !rising)
        step_up(t, delta, &travel);
    step_down(t, &travel);
    if (guarded && !plain_supported(t->world, t->self, travel.at)) {
        stop(t, SIDEWAYS);
        t->past_rim = false;
        travel = own_move(t, (vxs_vec3){0, delta.y, 0});
        t->self->met |= HELD_BACK;
    }
    return travel;
}

static struct travel fly(struct tick *t) {
    vxs_body_state *body = t->body;
    double rise = t->by_player ? (t->jump - t->hold) * t->rules->fly_vertical_speed : t->wish.y * t->speed;
    double factor = t->liquid_factor * t->slowdown;
    double share = fmin(1, t->rules->fly_acceleration * t->rules->tick_duration);
    approach(t, times(times(t->wish, speed_among_others(t, t->speed)), factor), share);
    body->velocity.y += (rise * factor + (t->flow.y + t->hidden->momentum.y) - body->velocity.y) * share;
    t->climbing = false;
    vxs_vec3 risen =
        with_axis(body->position, 1, body->position.y + body->velocity.y * t->rules->tick_duration);
    if (t->in_water && keeps_to_water(t) && body->velocity.y > 0 && t->hidden->momentum.y <= 0 &&
        !feeling_at(t, risen).in_water) {
        body->velocity.y = 0;
        t->self->met |= STAYED_IN_WATER;
    }
    vxs_vec3 delta = asked_move(t);
    if (is(t->self, VXS_TRAIT_NO_CLIP))
        return (struct travel){plus(body->position, delta), delta, 0};
    make_room(t);
    return own_move(t, delta);
}

static void settle(struct tick *t, struct travel *travel) {
    vxs_body_state *body = t->body;
    t->fall_speed = -body->velocity.y;
    t->lands = travel->blocked & VXS_FLAG_BLOCKED_Y && t->fall_speed > 0 && !t->past_rim;
    bool lands_dry =
        t->lands && !t->on_ground && !block_holding(t->world->terrain, travel->at, 0.1).def.liquid;
    body->landing_speed = lands_dry ? t->fall_speed : 0;
    stop(t, travel->blocked);
    travel->applied.y =
        cut_at_bounds(t->world, body->position, (vxs_vec3){0, travel->applied.y, 0}, &body->velocity).y;
    travel->at.y = within_bounds(t->world, travel->at).y;
}

static struct travel stand_and_move(struct tick *t) {
    if (t->player)
        change_stance(t);
    if (!is(t->self, VXS_TRAIT_NO_CLIP))
        sense(t);
    steer(t);
    struct travel travel = t->flies ? fly(t) : walk(t);
    if (!is(t->self, VXS_TRAIT_NO_CLIP))
        yield_to_platforms(t, &travel);
    t->impetus = with_axis(t->hidden->momentum, 1, fmax(0, t->body->velocity.y));
    settle(t, &travel);
    change_platforms(t, travel);
    if (t->lands && !t->on_ground) {
        report(t->world, t->self, (vxs_event){.type = VXS_EVENT_LAND, .speed = t->body->landing_speed});
        bounce(t, travel);
    }
    if (t->on_ground && !t->lands && t->fall_speed > 0)
        t->hidden->grace_left = t->rules->jump_grace;
    t->hidden->at_wall = t->rules->firmness > 0 && travel.blocked & SIDEWAYS;
    fade_momentum(t);
    return travel;
}

static struct travel lie_and_fall(struct tick *t) {
    const vxs_rules *rules = t->rules;
    vxs_body_state *body = t->body;
    stop(t, SIDEWAYS);
    t->in_missing_chunk = soles_in_missing_chunk(t->world->terrain, box_of(t->self));
    double rise = fmax(body->velocity.y - rules->gravity * rules->tick_duration, -rules->terminal_velocity);
    bool is_wet = block_holding(t->world->terrain, body->position, 0.1).def.liquid;
    body->velocity.y = limited(is_wet ? fmax(rise, -rules->water_sink_speed) : rise);
    struct travel travel = own_move(t, (vxs_vec3){0, body->velocity.y * rules->tick_duration, 0});
    settle(t, &travel);
    if (t->lands && !t->on_ground)
        report(t->world, t->self, (vxs_event){.type = VXS_EVENT_LAND, .speed = body->landing_speed});
    return travel;
}

static struct travel lie(struct tick *t) {
    if (t->rules->lying_falls != 0 && !is(t->self, VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER))
        return lie_and_fall(t);
    stop(t, SIDEWAYS | VXS_FLAG_BLOCKED_Y);
    t->body->landing_speed = 0;
    t->lands = t->on_ground;
    return (struct travel){.at = t->body->position};
}

void move_body(struct plain_world *world, struct plain_body *body) {
    vxs_body_state *state = &body->state;
    uint32_t buttons = state->buttons;
    if (body->driver)
        buttons = (buttons & ~DRIVING_BUTTONS) | (body->driver->state.buttons & DRIVING_BUTTONS);
    struct tick t = {.world = world,
                     .self = body,
                     .rules = &body->rules,
                     .body = state,
                     .hidden = &body->hidden,
                     .buttons = buttons,
                     .start = body->start,
                     .carried = body->start,
                     .surface = surface_of(plain_cube),
                     .liquid_factor = 1,
                     .slowdown = 1,
                     .player = is(body, VXS_TRAIT_PLAYER),
                     .on_ground = state->flags & VXS_FLAG_ON_GROUND,
                     .jump = buttons & VXS_BUTTON_JUMP,
                     .hold = buttons & VXS_BUTTON_HOLD};
    ride_platform(&t);
    struct travel travel = is(body, VXS_TRAIT_LYING) ? lie(&t) : stand_and_move(&t);

    bool ends_flight = t.lands && t.player;
    bool flying = t.flies && !ends_flight && !is(body, VXS_TRAIT_SWIMMER);
    if (ends_flight)
        state->buttons &= ~(uint32_t)VXS_BUTTON_FLYING;
    state->flags = travel.blocked | t.lands * VXS_FLAG_ON_GROUND | t.in_water * VXS_FLAG_IN_WATER |
                   t.climbing * VXS_FLAG_CLIMBING | flying * VXS_FLAG_FLYING |
                   (t.slowdown < 1) * VXS_FLAG_SLOWED;
    state->position = travel.at;
    state->last_move =
        clamped(t.platform || !is_nothing(t.lift) ? plus(t.lift, travel.applied) : travel.applied,
                2 * VXS_MAX_DISTANCE);
}
