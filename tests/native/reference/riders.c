/* Who drives what, and where a rider sits. */
#include "reference.h"

void find_riders(struct plain_world *world) {
    EACH_BODY(body, world) {
        body->driver = NULL;
        body->riding_depth = 0;
        for (const struct plain_body *under = body; (under = body_with_id(world, under->state.vehicle));)
            body->riding_depth++;
    }
    EACH_BODY(rider, world) {
        struct plain_body *vehicle = body_with_id(world, rider->state.vehicle);
        if (rider->riding_depth == 1 && rider->state.steers && !vehicle->driver &&
            !is(vehicle, VXS_TRAIT_LYING)) {
            vehicle->driver = rider;
            vehicle->state.yaw = rider->state.yaw;
            vehicle->met |= DRIVEN;
        }
    }
}

bool seat_rider(const struct plain_world *world, struct plain_body *rider) {
    const vxs_body_state *vehicle = &body_with_id(world, rider->state.vehicle)->state;
    vxs_vec3 seat = rider->state.seat;
    double sine;
    double cosine;
    OK(vxs_sin_cos_degrees(vehicle->yaw, &sine, &cosine));
    vxs_vec3 turned = {seat.x * cosine - seat.z * sine, seat.y, seat.x * sine + seat.z * cosine};
    vxs_vec3 at = within_bounds(world, plus(vehicle->position, turned));

    /* Where the seat is in a block, it goes towards it from the vehicle's feet, or else from its own. */
    vxs_box outline = outline_of(rider);
    vxs_body_state *state = &rider->state;
    bool keeps_up = true;
    if (!is(rider, VXS_TRAIT_NO_CLIP) && plain_overlaps(world->terrain, placed(outline, at))) {
        bool fits = !plain_overlaps(world->terrain, placed(outline, vehicle->position));
        struct travel start = {.at = fits ? vehicle->position : state->position};
        vxs_vec3 delta = clamped(minus(at, start.at), VXS_MAX_DISTANCE);
        vxs_vec3 reached = plain_move(world->terrain, (struct boxes){NULL, 0}, outline, start, delta).at;
        vxs_vec3 off = minus(reached, at);
        keeps_up = fits || (fmax(fabs(off.x), fabs(off.z)) < (state->width + vehicle->width) / 2 &&
                            fabs(off.y) < state->height + vehicle->height);
        at = within_bounds(world, reached);
        rider->met |= CRAMPED;
    }
    state->last_move = clamped(minus(at, state->position), 2 * VXS_MAX_DISTANCE);
    state->position = at;
    state->velocity = vehicle->velocity;
    state->landing_speed = 0;
    state->flags = 0;
    memset(&rider->hidden, 0, offsetof(struct hidden, stopped));
    rider->hidden.aboard = body_with_id(world, state->vehicle)->hidden.aboard;
    return keeps_up;
}
