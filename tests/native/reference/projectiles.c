/* A projectile's tick, once all other bodies have moved. */
#include "reference.h"

#define NO_SUBSTANCE ((uint32_t)VXS_TRAIT_PROJECTILE | VXS_TRAIT_NO_CLIP)

struct flight {
    vxs_box box;
    vxs_vec3 delta;
    struct passage first;
    vxs_event hit;
};

/* As seen from a target that `moved` in this tick. What was tried earlier wins a tie. */
static void try_target(struct flight *flight, vxs_box target, vxs_vec3 moved, vxs_event hit) {
    vxs_vec3 delta = minus(flight->delta, moved);
    struct passage passage = plain_passage(placed(flight->box, moved), delta, target);
    if (!passage.found || (flight->first.found && passage.enter >= flight->first.enter))
        return;
    flight->first = passage;
    flight->hit = hit;
    if (passage.axis >= 0)
        flight->hit.normal = with_axis(NOTHING, passage.axis, on_axis(delta, passage.axis) > 0 ? -1 : 1);
}

bool spares(const struct plain_world *world, const struct plain_body *projectile,
            const struct plain_body *other) {
    const struct plain_body *owner = body_with_id(world, projectile->state.owner);
    for (const struct plain_body *under = owner; under && is(projectile, VXS_TRAIT_PROJECTILE);
         under = body_with_id(world, under->state.vehicle))
        if (under == other)
            return under == owner || !is(under, VXS_TRAIT_PLATFORM);
    return false;
}

static void find_first_hit(const struct plain_world *world, const struct plain_body *body,
                           struct flight *flight) {
    struct cells cells = cells_along(flight->box, flight->delta, MARGIN);
    for (const vxs_cell *cell = cells.list; cell < cells.list + cells.count; cell++) {
        struct plain_block block = block_in(world->terrain, *cell);
        struct boxes boxes = hit_boxes_in(&block.def);
        for (size_t i = 0; i < boxes.count; i++)
            try_target(flight, in_cell(boxes.list[i], *cell), NOTHING,
                       (vxs_event){.cell = *cell, .block = block.id});
    }
    EACH_BODY(other, world) {
        if (!is(other, NO_SUBSTANCE) && !spares(world, body, other) &&
            (is(other, VXS_TRAIT_PLATFORM) || other->state.groups & body->state.pushed_by))
            try_target(flight, box_of(other), other->state.last_move, (vxs_event){.other = other->id});
    }
}

static double keep_on_way(const struct plain_world *world, const struct plain_body *body, vxs_box box,
                          vxs_vec3 delta) {
    int samples = (int)(4 * fmax(fabs(delta.x), fmax(fabs(delta.y), fabs(delta.z)))) + 1;
    double keep = 1;
    for (int i = 0; i < samples; i++) {
        vxs_vec3 point = plus(times(plus(box.min, box.max), 0.5), times(delta, (i + 0.5) / samples));
        vxs_block_def block = block_holding(world->terrain, point, 0).def;
        double share = block.slowdown * (block.liquid ? 0.6 * fmin(1, block.liquid_factor) : 1);
        keep *= share < 1 ? vxsi_power(share, 20 * body->rules.tick_duration / samples) : 1;
    }
    return keep;
}

static vxs_vec3 rebound(const struct plain_body *body, const struct plain_body *other, vxs_event hit,
                        int axis) {
    const vxs_rules *rules = &body->rules;
    if (axis < 0 || (other && !is(other, VXS_TRAIT_PLATFORM)))
        return NOTHING;
    vxs_vec3 face = other ? times(other->pace, rules->tick_rate) : NOTHING;
    vxs_vec3 away = times(minus(hit.velocity, face), fmin(rules->projectile_bounce, 0.99));
    away = with_axis(away, axis, -on_axis(away, axis));
    bool is_floor = hit.normal.y * rules->gravity > 0 || rules->gravity == 0;
    double least = is_floor ? fmax(0.5, 2 * fabs(rules->gravity) * rules->tick_duration) : 0;
    return away.x * away.x + away.y * away.y + away.z * away.z > least * least
               ? limited_velocity(plus(away, face))
               : NOTHING;
}

static void strike(struct plain_world *world, struct plain_body *body, vxs_event hit, int axis) {
    vxs_box box = box_of(body);
    hit.type = VXS_EVENT_HIT;
    hit.point = times(plus(box.min, box.max), 0.5);
    hit.velocity = body->state.velocity;
    if (axis >= 0) {
        hit.point =
            with_axis(hit.point, axis, on_axis(on_axis(hit.normal, axis) < 0 ? box.max : box.min, axis));
        body->state.flags = (uint32_t)VXS_FLAG_BLOCKED_X << axis;
    }
    body->state.velocity = rebound(body, body_with_id(world, hit.other), hit, axis);
    body->hidden.stopped = is_nothing(body->state.velocity);
    body->state.stuck_in = body->hidden.stopped ? hit.other : 0;
    body->met |= body->hidden.stopped ? 0U : REBOUNDED;
    report(world, body, hit);
}

static void go_along(const struct plain_world *world, struct plain_body *body, vxs_vec3 delta) {
    vxs_body_state *state = &body->state;
    struct travel travel =
        plain_move(world->terrain, (struct boxes){NULL, 0}, outline_of(body),
                   (struct travel){state->position, state->last_move, 0}, clamped(delta, VXS_MAX_DISTANCE));
    state->position = within_bounds(world, travel.at);
    state->last_move = clamped(travel.applied, 2 * VXS_MAX_DISTANCE);
}

static void fly(struct plain_world *world, struct plain_body *body) {
    const vxs_rules *rules = &body->rules;
    vxs_body_state *state = &body->state;
    vxs_vec3 v = state->velocity;
    double dt = rules->tick_duration;
    v.y = fmax(v.y - rules->gravity * dt, fmin(v.y, -rules->terminal_velocity));
    v = limited_velocity(times(v, 1 - fmin(1, rules->projectile_drag * dt)));
    struct flight flight = {.box = box_of(body),
                            .delta = cut_at_bounds(world, state->position, times(v, dt), &v)};
    find_first_hit(world, body, &flight);
    body->hidden.stopped = false;
    state->stuck_in = 0;
    if (flight.first.found && !flight.hit.other && flight.hit.block == VXS_AIR) {
        body->met |= WAITED;
        return;
    }

    vxs_vec3 delta = times(flight.delta, flight.first.found ? flight.first.enter : 1);
    state->position = within_bounds(world, plus(state->position, delta));
    state->last_move = plus(delta, NOTHING);
    state->velocity = limited_velocity(times(v, keep_on_way(world, body, flight.box, delta)));
    if (flight.first.found)
        strike(world, body, flight.hit, flight.first.axis);
    const struct plain_body *target = body_with_id(world, flight.hit.other);
    if (target)
        go_along(world, body, times(target->state.last_move, 1 - flight.first.enter));
}

static bool touches_a_block(const struct plain_world *world, vxs_box box) {
    struct cells cells = cells_along(box, NOTHING, MARGIN);
    for (const vxs_cell *cell = cells.list; cell < cells.list + cells.count; cell++) {
        struct plain_block block = block_in(world->terrain, *cell);
        struct boxes boxes = hit_boxes_in(&block.def);
        for (size_t i = 0; i < boxes.count; i++)
            if (plain_boxes_overlap(box, in_cell(boxes.list[i], *cell)))
                return true;
    }
    return false;
}

void move_projectile(struct plain_world *world, struct plain_body *projectile) {
    vxs_body_state *state = &projectile->state;
    const struct plain_body *holder = body_with_id(world, state->stuck_in);
    vxs_box box = grown(box_of(projectile), SKIN);
    state->flags = 0;
    state->last_move = NOTHING;
    bool rests = projectile->hidden.stopped && is_nothing(state->velocity);
    if (rests && holder && !is(holder, NO_SUBSTANCE) &&
        plain_boxes_overlap(box, placed(box_of(holder), times(holder->state.last_move, -1))))
        go_along(world, projectile, holder->state.last_move);
    else if (!rests || state->stuck_in || !touches_a_block(world, box))
        fly(world, projectile);
}
