/* Bodies as plain structures, and the stages of a tick in their order. */
#include "reference.h"

struct plain_body read_body(vxs_world *world, vxs_body_id id) {
    struct plain_body body = {state_of(world, id), world_rules(world), hidden_of(world, id), .id = id};
    vxs_rules own = own_rules(world, id);
    for (size_t i = 0; i < RULES_IN_ALL; i++)
        if (!isnan(*rule_in(&own, i)))
            *rule_in(&body.rules, i) = *rule_in(&own, i);
    vxs_controls controls;
    body.crawls = vxs_player_get_controls(world, id, &controls) == VXS_OK && controls.crawl;
    if (is(&body, VXS_TRAIT_PLATFORM))
        OK(vxs_platform_get_route(world, id, body.points, &body.route));
    body.route.points = NULL;
    return body;
}

struct plain_body *body_with_id(const struct plain_world *world, vxs_body_id id) {
    for (uint32_t i = 0; id != 0 && i < world->count; i++)
        if (world->bodies[i].id == id)
            return &world->bodies[i];
    return NULL;
}

vxs_box outline_of(const struct plain_body *body) {
    const vxs_body_state *state = &body->state;
    double half = state->width / 2;
    double half_depth = is(body, VXS_TRAIT_PLATFORM) ? body->state.depth / 2 : half;
    if (!is(body, VXS_TRAIT_LYING))
        return (vxs_box){{-half, 0, -half_depth}, {half, state->height, half_depth}};
    double ahead = body->rules.lying_pivot;
    double behind = state->height - ahead;
    const vxs_box by_quarter[] = {{{-half, 0, -ahead}, {half, half, behind}},
                                  {{-behind, 0, -half}, {ahead, half, half}},
                                  {{-half, 0, -behind}, {half, half, ahead}},
                                  {{-ahead, 0, -half}, {behind, half, half}}};
    return by_quarter[(int64_t)floor(state->yaw / 90 + 0.5) & 3];
}

vxs_box box_of(const struct plain_body *body) {
    return placed(outline_of(body), body->state.position);
}

double limited(double speed) {
    return fabs(speed) < 1e-12 ? 0 : clamp(speed, -VXS_MAX_SPEED, VXS_MAX_SPEED);
}

vxs_vec3 limited_velocity(vxs_vec3 velocity) {
    return (vxs_vec3){limited(velocity.x), limited(velocity.y), limited(velocity.z)};
}

static vxs_vec3 lowest_feet(const struct plain_world *world) {
    return (vxs_vec3){MIN_FEET, info_of(world->terrain).min_y - 256, MIN_FEET};
}

vxs_vec3 within_bounds(const struct plain_world *world, vxs_vec3 feet) {
    vxs_vec3 min = lowest_feet(world);
    return (vxs_vec3){clamp(feet.x, min.x, MAX_FEET), clamp(feet.y, min.y, MAX_FEET),
                      clamp(feet.z, min.z, MAX_FEET)};
}

vxs_vec3 cut_at_bounds(const struct plain_world *world, vxs_vec3 from, vxs_vec3 delta, vxs_vec3 *velocity) {
    for (int axis = 0; axis < 3; axis++) {
        double min = on_axis(lowest_feet(world), axis);
        double part = on_axis(delta, axis);
        double end = on_axis(from, axis) + part;
        if ((end <= min && part < 0) || (end >= MAX_FEET && part > 0)) {
            delta = with_axis(delta, axis, clamp(end, min, MAX_FEET) - on_axis(from, axis));
            *velocity = with_axis(*velocity, axis, 0);
        }
    }
    return delta;
}

static bool comes_before(const vxs_event *a, const vxs_event *b) {
    const uint64_t keys[][2] = {{a->tick, b->tick},
                                {a->body, b->body},
                                {a->type, b->type},
                                {a->other, b->other},
                                {a->block, b->block}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1];
    return false;
}

static void list_event(struct plain_world *world, vxs_event event) {
    CHECK(world->event_count < MAX_PLAIN_EVENTS);
    event.tick = world->tick;
    uint32_t at = world->event_count++;
    for (; at > 0 && comes_before(&event, &world->events[at - 1]); at--)
        world->events[at] = world->events[at - 1];
    world->events[at] = event;
}

void report(struct plain_world *world, const struct plain_body *body, vxs_event event) {
    event.body = body->id;
    if (body->state.reports_events)
        list_event(world, event);
}

static void get_off(struct plain_body *rider) {
    rider->state.vehicle = 0;
    rider->state.steers = false;
    rider->state.seat = NOTHING;
    rider->met |= LEFT_BEHIND;
}

void plain_tick(struct plain_world *world) {
    vxs_event owed;
    bool is_first = world->tick++ == info_of(world->terrain).tick;
    for (uint32_t i = 0; is_first && farewell_of(world->terrain, i, &owed); i++)
        list_event(world, owed);
    EACH_BODY(body, world) {
        body->start = box_of(body);
        body->met = 0;
    }
    find_riders(world);
    plain_pushes(world);
    EACH_PLATFORM(platform, world) {
        move_platform(world, platform);
    }
    EACH_BODY(body, world) {
        if (!is(body, VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE) && body->riding_depth == 0)
            move_body(world, body);
    }
    for (uint32_t depth = 1; depth <= VXS_MAX_RIDER_DEPTH; depth++) {
        EACH_BODY(body, world) {
            if (body->riding_depth == depth && !seat_rider(world, body))
                get_off(body);
        }
    }
    EACH_BODY(body, world) {
        if (is(body, VXS_TRAIT_PROJECTILE) && !body->state.vehicle)
            move_projectile(world, body);
    }
    EACH_BODY(body, world) {
        if (body->state.reports_events)
            report_contacts(world, body);
    }
}
