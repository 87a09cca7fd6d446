/* One tick of one body. */
#include "movement.h"
#include "senses.h"

#define PRESS_REACH 0.05
#define BANK_LIFT 0.6
#define BANK_MAX_FALL 4
/* A slide would otherwise decay for ever, through numbers so small that processors slow down on them. */
#define STANDSTILL 1e-12

/* A body while it moves. */
struct motion {
    const vxs_rules *rules;
    struct cursor cursor;
    vxs_box outline;
    double position[3], velocity[3], wish[3];
    double speed, slide_drag;
    struct flat push;
    uint32_t traits, buttons;
    bool on_ground;
    struct senses senses;
};

ALWAYS_INLINE void shorten(double *wish) {
    double squared = wish[X] * wish[X] + wish[Y] * wish[Y] + wish[Z] * wish[Z];
    if (squared > 1) {
        double length = sqrt(squared);
        for (int axis = X; axis <= Z; axis++)
            wish[axis] /= length;
    }
}

/* ---- From controls to steering ---- */

static void steer_player(struct motion *body, double yaw, bool flies) {
    const vxs_rules *rules = body->rules;
    double strafe = clamp(body->wish[X], -1, 1);
    double forward = clamp(body->wish[Z], -1, 1);
    double sine;
    double cosine;
    vxsi_sin_cos(yaw, &sine, &cosine);
    body->wish[X] = forward * sine + strafe * cosine;
    body->wish[Y] = 0;
    body->wish[Z] = strafe * sine - forward * cosine;

    bool uses_item = body->buttons & VXS_BUTTON_USING_ITEM;
    bool sneaks = body->buttons & VXS_BUTTON_HOLD;
    bool sprints = body->buttons & VXS_BUTTON_SPRINT && forward > 0 && !uses_item;
    if (flies)
        body->speed = sprints ? rules->fly_sprint_speed : rules->fly_speed;
    else if (body->senses.flags & VXS_FLAG_IN_WATER)
        body->speed = rules->swim_speed;
    else if (sneaks)
        body->speed = rules->sneak_speed;
    else
        body->speed = sprints ? rules->sprint_speed : rules->walk_speed;
    if (uses_item)
        body->speed *= rules->using_item_factor;
    if (sneaks)
        body->buttons |= VXS_BUTTON_KEEPS_TO_EDGES;
}

/* ---- Velocity ---- */

/* The axes on which a small move along the wish is blocked, with the feet `lift` higher. */
static uint32_t pressed_axes(struct motion *body, double lift) {
    if (body->wish[X] == 0 && body->wish[Z] == 0)
        return 0;
    double from[] = {body->position[X], body->position[Y] + lift, body->position[Z]};
    double delta[] = {PRESS_REACH * body->wish[X], 0, PRESS_REACH * body->wish[Z]};
    return vxsi_move(&body->cursor, &body->outline, from, delta).blocked;
}

static void climb_bank(struct motion *body) {
    uint32_t pressed = body->velocity[Y] >= -BANK_MAX_FALL ? pressed_axes(body, 0) : 0;
    vxs_vec3 raised = {body->position[X], body->position[Y] + BANK_LIFT, body->position[Z]};
    if (pressed && pressed & ~pressed_axes(body, BANK_LIFT) &&
        !vxsi_overlaps(&body->cursor, box_moved(body->outline, raised)))
        body->velocity[Y] = greater(body->velocity[Y], body->rules->liquid_exit_speed);
}

ALWAYS_INLINE double approach(double velocity, double target, double share) {
    return velocity + (target - velocity) * share;
}

ALWAYS_INLINE void accelerate(struct motion *body) {
    const vxs_rules *rules = body->rules;
    double dt = rules->tick_duration;
    double share;
    if (body->senses.flags & VXS_FLAG_IN_WATER)
        share = lesser(1, rules->water_acceleration * dt);
    else
        share = lesser(1, (body->on_ground ? rules->ground_acceleration : rules->air_acceleration) * dt) *
                (1 - slide_keep(rules, body->senses.surface.slipperiness, body->slide_drag, dt));
    double speed = body->speed * factor_of(&body->senses);
    body->velocity[X] = approach(body->velocity[X], body->wish[X] * speed, share);
    body->velocity[Z] = approach(body->velocity[Z], body->wish[Z] * speed, share);
}

static double swimming_rise(const struct motion *body) {
    const vxs_rules *rules = body->rules;
    double factor = factor_of(&body->senses);
    double rise = body->velocity[Y] - rules->water_gravity * rules->tick_duration;
    if (body->buttons & VXS_BUTTON_JUMP)
        rise =
            lesser(rise + rules->swim_up_acceleration * rules->tick_duration, rules->swim_up_speed * factor);
    return greater(rise, -rules->water_sink_speed * factor);
}

ALWAYS_INLINE double falling_rise(const struct motion *body) {
    const vxs_rules *rules = body->rules;
    bool jumps = body->on_ground && body->buttons & VXS_BUTTON_JUMP;
    double rise = jumps ? rules->jump_velocity * body->senses.surface.jump : body->velocity[Y];
    return greater(rise - rules->gravity * rules->tick_duration, -rules->terminal_velocity);
}

static double climbing_rise(struct motion *body) {
    if (body->buttons & VXS_BUTTON_JUMP || pressed_axes(body, 0))
        return body->rules->climb_speed;
    return greater(falling_rise(body), body->buttons & VXS_BUTTON_HOLD ? 0 : -body->rules->climb_down_speed);
}

ALWAYS_INLINE void ask_move(struct motion *body, double *delta) {
    for (int axis = X; axis <= Z; axis++) {
        double velocity = clamp(body->velocity[axis], -VXS_MAX_SPEED, VXS_MAX_SPEED);
        body->velocity[axis] = fabs(velocity) >= STANDSTILL ? velocity : 0;
    }
    double dt = body->rules->tick_duration;
    delta[X] = (body->velocity[X] + body->push.x) * dt;
    delta[Y] = body->velocity[Y] * dt;
    delta[Z] = (body->velocity[Z] + body->push.z) * dt;
}

/* ---- Edges ---- */

static bool is_supported(struct motion *body, const double *at, double dx, double dz) {
    vxs_box under = {{body->outline.min.x + SKIN, -body->rules->sneak_edge_depth, body->outline.min.z + SKIN},
                     {body->outline.max.x - SKIN, 0, body->outline.max.z - SKIN}};
    return vxsi_overlaps(&body->cursor, box_moved(under, (vxs_vec3){at[X] + dx, at[Y], at[Z] + dz}));
}

static bool is_guarded(struct motion *body) {
    if (!(body->buttons & VXS_BUTTON_KEEPS_TO_EDGES) || body->senses.flags & VXS_FLAG_CLIMBING ||
        body->velocity[Y] > 0)
        return false;
    return body->on_ground ||
           (!(body->senses.flags & VXS_FLAG_IN_WATER) && is_supported(body, body->position, 0, 0));
}

static void shorten_part(struct motion *body, double *delta, int axis) {
    double step = body->rules->sneak_edge_step;
    delta[axis] -= clamp(delta[axis], -step, step);
    body->velocity[axis] = 0;
}

static void keep_to_edges(struct motion *body, double *delta) {
    while (delta[X] != 0 && !is_supported(body, body->position, delta[X], 0))
        shorten_part(body, delta, X);
    while (delta[Z] != 0 && !is_supported(body, body->position, 0, delta[Z]))
        shorten_part(body, delta, Z);
    while (delta[X] != 0 && delta[Z] != 0 && !is_supported(body, body->position, delta[X], delta[Z])) {
        shorten_part(body, delta, X);
        shorten_part(body, delta, Z);
    }
}

/* ---- The two ways of moving ---- */

static struct move walk(struct motion *body) {
    bool in_water = body->senses.flags & VXS_FLAG_IN_WATER;
    if (!in_water && body->senses.feet_in_liquid)
        climb_bank(body);
    accelerate(body);
    if (in_water)
        body->velocity[Y] = swimming_rise(body);
    else
        body->velocity[Y] = body->senses.flags & VXS_FLAG_CLIMBING ? climbing_rise(body) : falling_rise(body);
    body->velocity[Y] *= body->senses.slowdown;

    double delta[3];
    ask_move(body, delta);
    bool guarded = is_guarded(body);
    if (guarded)
        keep_to_edges(body, delta);
    bool steps = body->on_ground && !in_water && body->velocity[Y] <= 0;
    struct move move = steps ? vxsi_move_with_steps(&body->cursor, &body->outline, body->position, delta)
                             : vxsi_move(&body->cursor, &body->outline, body->position, delta);
    if (!guarded || is_supported(body, move.at, 0, 0))
        return move;
    body->velocity[X] = body->velocity[Z] = delta[X] = delta[Z] = 0;
    return vxsi_move(&body->cursor, &body->outline, body->position, delta);
}

static struct move fly(struct motion *body) {
    const vxs_rules *rules = body->rules;
    double target[] = {body->wish[X] * body->speed, body->wish[Y] * body->speed, body->wish[Z] * body->speed};
    if (body->traits & VXS_TRAIT_PLAYER)
        target[Y] = ((body->buttons & VXS_BUTTON_JUMP ? 1 : 0) - (body->buttons & VXS_BUTTON_HOLD ? 1 : 0)) *
                    rules->fly_vertical_speed;
    double factor = body->senses.liquid_factor * body->senses.slowdown;
    double share = lesser(1, rules->fly_acceleration * rules->tick_duration);
    for (int axis = X; axis <= Z; axis++)
        body->velocity[axis] = approach(body->velocity[axis], target[axis] * factor, share);
    body->senses.flags &= ~(uint32_t)VXS_FLAG_CLIMBING;
    if (!(body->traits & VXS_TRAIT_SWIMMER))
        body->senses.flags |= VXS_FLAG_FLYING;

    struct move move = {0};
    ask_move(body, move.applied);
    if (!(body->traits & VXS_TRAIT_NO_CLIP))
        return vxsi_move(&body->cursor, &body->outline, body->position, move.applied);
    for (int axis = X; axis <= Z; axis++)
        move.at[axis] = body->position[axis] + move.applied[axis];
    return move;
}

static bool moves_freely(const struct motion *body) {
    return body->traits & (VXS_TRAIT_NO_CLIP | VXS_TRAIT_HOVERER | VXS_TRAIT_FLYER) ||
           (body->traits & VXS_TRAIT_MAY_FLY && body->buttons & VXS_BUTTON_FLYING) ||
           (body->traits & VXS_TRAIT_SWIMMER && body->senses.flags & VXS_FLAG_IN_WATER);
}

/* ---- Settling ---- */

static void keep_in_bounds(const vxs_world *world, struct motion *body, struct move *move) {
    for (int axis = X; axis <= Z; axis++) {
        double min = axis == Y ? void_floor(world) : MIN_FEET;
        if ((move->at[axis] <= min && move->applied[axis] < 0) ||
            (move->at[axis] >= MAX_FEET && move->applied[axis] > 0)) {
            move->at[axis] = clamp(move->at[axis], min, MAX_FEET);
            move->applied[axis] = move->at[axis] - body->position[axis];
            body->velocity[axis] = 0;
        }
    }
}

static void settle(vxs_world *world, uint32_t place, struct motion *body, struct move *move) {
    struct bodies *bodies = &world->bodies;
    uint32_t flags = body->senses.flags | move->blocked;
    double landing_speed = 0;
    if (move->blocked & VXS_FLAG_BLOCKED_Y && body->velocity[Y] < 0) {
        flags |= VXS_FLAG_ON_GROUND;
        if (!body->on_ground && !vxsi_properties_at(&body->cursor, vec_from(move->at), ANKLE_HEIGHT)->liquid)
            landing_speed = -body->velocity[Y];
        if (body->traits & VXS_TRAIT_PLAYER) {
            flags &= ~(uint32_t)VXS_FLAG_FLYING;
            bodies->buttons[place] &= (uint16_t)~VXS_BUTTON_FLYING;
        }
    }
    for (int axis = X; axis <= Z; axis++)
        if (move->blocked & (uint32_t)VXS_FLAG_BLOCKED_X << axis)
            body->velocity[axis] = 0;
    keep_in_bounds(world, body, move);

    bodies->position[place] = vec_from(move->at);
    bodies->velocity[place] = vec_from(body->velocity);
    bodies->last_move[place] = vec_from(move->applied);
    bodies->landing_speed[place] = landing_speed;
    bodies->flags[place] = (uint16_t)flags;
}

static void lie_still(struct bodies *bodies, uint32_t place) {
    bodies->velocity[place] = bodies->last_move[place] = (vxs_vec3){0, 0, 0};
    bodies->landing_speed[place] = 0;
    bodies->flags[place] &= VXS_FLAG_ON_GROUND;
}

void vxsi_move_body(vxs_world *world, uint32_t place, struct flat pushes) {
    struct bodies *bodies = &world->bodies;
    if (bodies->traits[place] & VXS_TRAIT_LYING) {
        lie_still(bodies, place);
        return;
    }
    struct motion body;
    body.rules = &world->rules;
    body.cursor = cursor_in(world);
    body.outline = standing_outline(bodies->width[place], bodies->height[place]);
    memcpy(body.position, &bodies->position[place], sizeof body.position);
    memcpy(body.velocity, &bodies->velocity[place], sizeof body.velocity);
    memcpy(body.wish, &bodies->wish[place], sizeof body.wish);
    body.speed = bodies->speed[place];
    body.slide_drag = bodies->slide_drag[place] < 0 ? world->rules.foot_drag : bodies->slide_drag[place];
    body.traits = bodies->traits[place];
    body.buttons = bodies->buttons[place];
    body.on_ground = bodies->flags[place] & VXS_FLAG_ON_GROUND;
    body.senses = body.traits & VXS_TRAIT_NO_CLIP
                      ? plain_senses()
                      : vxsi_sense(&body.cursor, bodies->position[place], &body.outline, body.on_ground,
                                   body.buttons & VXS_BUTTON_CLIMBS_WALLS);

    bool flies = moves_freely(&body);
    body.push = push_velocity(&world->rules, pushes, body.traits, bodies->wish[place]);
    if (body.traits & VXS_TRAIT_PLAYER)
        steer_player(&body, bodies->yaw[place], flies);
    else if (!flies)
        body.wish[Y] = 0;
    shorten(body.wish);
    struct move move = flies ? fly(&body) : walk(&body);
    settle(world, place, &body, &move);
}
