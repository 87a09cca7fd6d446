#include "riding.h"
#include "../base/sort.h"
#include "../collide/escape.h"
#include "../collide/ground.h"
#include "../collide/sweep.h"
#include "../move/momentum.h"
#include "checks.h"
#include "index.h"
#include "moving.h"
#include "passengers.h"
#include "riders.h"
#include "shape.h"

/* How far below the vehicle's feet a rider may get off, and how far above its own. */
#define MAX_DROP 1.0
#define MAX_CLIMB 1.0

void vxsi_count_teleport(vxs_world *world, uint32_t place) {
    world->bodies.marks[place].teleports++;
    world->bodies.last_move[place] = NO_VECTOR;
}

void vxsi_turn_vehicles(vxs_world *world) {
    EACH_ROW(const struct seat, seat, &world->bodies.cold[SEATS]) {
        uint32_t vehicle = seat->steers ? vxsi_vehicle_of(world, place_of_row(seat)) : NO_BODY;
        if (vehicle != NO_BODY && !(world->bodies.traits[vehicle] & VXS_TRAIT_CART))
            world->bodies.yaw[vehicle] = world->bodies.yaw[driver_of(world, vehicle)];
    }
}

static vxs_vec3 seat_of(const vxs_world *world, uint32_t rider, uint32_t vehicle) {
    vxs_vec3 seat = ((const struct seat *)row_of(world, SEATS, rider))->offset;
    double sine;
    double cosine;
    vxsi_sin_cos(world->bodies.yaw[vehicle], &sine, &cosine);
    vxs_vec3 turned = {seat.x * cosine - seat.z * sine, seat.y, seat.x * sine + seat.z * cosine};
    return within_bounds(&world->terrain, vec_add(world->bodies.position[vehicle], turned));
}

static bool is_in_land(const vxs_world *world, uint32_t place, vxs_vec3 feet) {
    vxs_box box = box_moved(vxsi_outline_of(world, place), feet);
    return vxsi_overlaps_blocks(&world->terrain, &box);
}

/*
 * A rider never enters a block. Where its seat is in one, it gets as near as it can from the vehicle's feet,
 * or, if it does not fit there either, from where it is. False when that has left it behind the vehicle.
 */
static bool take_seat(vxs_world *world, uint32_t rider, uint32_t vehicle) {
    struct bodies *bodies = &world->bodies;
    struct collider collider;
    vxsi_list_platforms(world);
    const struct platform *grid = vxsi_grid_of(world, bodies->marks[vehicle].aboard);
    vxsi_collider_in(world, grid, rider, &collider);
    collider.self = bodies->id[vehicle];
    if (!grid->hull)
        collider.platforms = NULL;
    vxs_vec3 seat = point_into(&grid->now, seat_of(world, rider, vehicle));
    struct sweep move = {.at = seat};
    bool collides = !(bodies->traits[rider] & VXS_TRAIT_NO_CLIP);
    bool keeps_up = true;
    if (collides && !vxsi_has_room(&collider, seat)) {
        vxs_vec3 from = vxsi_feet_in(world, grid, vehicle);
        keeps_up = vxsi_has_room(&collider, from);
        if (!keeps_up)
            from = point_into(&grid->was, bodies->position[rider]);
        vxs_vec3 delta = vec_clamped(vec_sub(seat, from), VXS_MAX_DISTANCE);
        move_collider(&collider, &from, &delta, &move);
    }
    vxs_vec3 feet = within_bounds(&world->terrain, point_out_of(&grid->now, move.at));
    /* A ship would carry it into the land. */
    if (collides && grid->hull && is_in_land(world, rider, feet) &&
        !is_in_land(world, rider, bodies->position[rider])) {
        feet = bodies->position[rider];
        move.at = point_into(&grid->now, feet);
        keeps_up = false;
    }
    double reach = (bodies->width[rider] + bodies->width[vehicle]) * 0.5;
    keeps_up |= greater(fabs(move.at.x - seat.x), fabs(move.at.z - seat.z)) < reach &&
                fabs(move.at.y - seat.y) < bodies->height[rider] + bodies->height[vehicle];
    bodies->position[rider] = feet;
    bodies->velocity[rider] = bodies->velocity[vehicle];
    bodies->landing_speed[rider] = 0;
    bodies->flags[rider] = 0;
    bodies->repeat_digest[rider] = 0;
    bodies->motion[rider] = (struct motion){.grace_left = 0};
    bodies->marks[rider].aboard = bodies->marks[vehicle].aboard;
    return keeps_up;
}

/* The recursion in this file is at most VXS_MAX_RIDER_DEPTH deep. NOLINTBEGIN(misc-no-recursion) */

/* One that is left behind, as at a low tunnel, is unseated once all are in place. */
static void carry(vxs_world *world, uint32_t rider, uint32_t vehicle, uint32_t depth) {
    struct bodies *bodies = &world->bodies;
    vxs_vec3 from = bodies->position[rider];
    ((struct seat *)row_of(world, SEATS, rider))->is_left_behind = !take_seat(world, rider, vehicle);
    bodies->last_move[rider] = vec_clamped(vec_sub(bodies->position[rider], from), MAX_LAST_MOVE);
    EACH_RIDER(above, world, rider) {
        if (depth < VXS_MAX_RIDER_DEPTH)
            carry(world, above, rider, depth + 1);
    }
}

static void bring(vxs_world *world, uint32_t vehicle, bool teleported, uint32_t depth) {
    EACH_RIDER(rider, world, vehicle) {
        take_seat(world, rider, vehicle);
        if (teleported)
            vxsi_count_teleport(world, rider);
        vxsi_note_changed_body(world, rider);
        if (depth < VXS_MAX_RIDER_DEPTH)
            bring(world, rider, teleported, depth + 1);
    }
}

/* How many riders are stacked on it, as far as the limit. */
static uint32_t riders_above(const vxs_world *world, uint32_t vehicle, uint32_t depth) {
    uint32_t most = depth;
    EACH_RIDER(rider, world, vehicle) {
        uint32_t above = depth < VXS_MAX_RIDER_DEPTH ? riders_above(world, rider, depth + 1) : depth;
        most = above > most ? above : most;
    }
    return most;
}

/* NOLINTEND(misc-no-recursion) */

void vxsi_seat_riders(vxs_world *world) {
    const struct cold_table *seats = &world->bodies.cold[SEATS];
    EACH_ROW(const struct seat, seat, seats) {
        uint32_t vehicle = vxsi_vehicle_of(world, place_of_row(seat));
        if (vehicle != NO_BODY && !row_of(world, SEATS, vehicle))
            carry(world, place_of_row(seat), vehicle, 1);
    }
    EACH_ROW(const struct seat, seat, seats) {
        if (seat->is_left_behind)
            vxsi_drop_seat(world, place_of_row(seat));
    }
}

void vxsi_bring_riders(vxs_world *world, uint32_t vehicle, bool teleported) {
    vxsi_link_riders(world);
    if (!world->bodies.first_rider[vehicle])
        return;
    vxsi_audit_open_arrays(world);
    bring(world, vehicle, teleported, 1);
}

void vxsi_end_riding(vxs_world *world, uint32_t place) {
    vxsi_link_riders(world);
    vxsi_drop_seat(world, place);
    uint32_t next = vxsi_next_rider(world, place, NO_BODY);
    for (uint32_t rider; (rider = next) != NO_BODY;) {
        next = vxsi_next_rider(world, place, rider);
        vxsi_clear_seat(world, rider);
    }
}

static vxs_status check_stack(const vxs_world *world, uint32_t rider, uint32_t vehicle) {
    uint32_t height = 0;
    for (uint32_t under = vehicle; under != NO_BODY && height <= VXS_MAX_RIDER_DEPTH; height++) {
        REQUIRE(under != rider, VXS_CIRCLE_OF_RIDERS);
        under = vxsi_vehicle_of(world, under);
    }
    return height + riders_above(world, rider, 0) <= VXS_MAX_RIDER_DEPTH ? VXS_OK : VXS_TOO_MANY_RIDERS;
}

vxs_status vxs_body_mount(vxs_world *world, vxs_body_id rider, vxs_body_id vehicle, vxs_vec3 seat,
                          bool steers) {
    uint32_t place;
    uint32_t under;
    TRY(vxsi_find_body(world, rider, &place));
    TRY(vxsi_find_body(world, vehicle, &under));
    const uint16_t *traits = world->bodies.traits;
    REQUIRE(!(traits[place] & VXS_TRAIT_PLATFORM) && !(traits[under] & VXS_TRAIT_PROJECTILE) &&
                !(steers && traits[under] & VXS_TRAIT_PLATFORM),
            VXS_BAD_MOUNT);
    REQUIRE(vec_within(seat, VXS_MAX_SEAT_OFFSET), VXS_BAD_SEAT);
    vxsi_link_riders(world);
    TRY(check_stack(world, place, under));
    TRY(vxsi_put_seat(world, place, (struct seat){vec_add(seat, NO_VECTOR), vehicle, .steers = steers}));
    vxsi_audit_open_arrays(world);
    take_seat(world, place, under);
    world->bodies.last_move[place] = NO_VECTOR;
    vxsi_note_changed_body(world, place);
    vxsi_bring_riders(world, place, false);
    return VXS_OK;
}

/* Goes up by `lift`, to one side of the vehicle and down. False if something is in the way, or nothing below.
 */
static bool step_off(const struct collider *collider, const vxs_box *vehicle, int axis, int side, double lift,
                     vxs_vec3 *feet) {
    vxs_box box = collider_box(collider, feet);
    vxs_vec3 aside = {0, lift, 0};
    *axis_of(&aside, axis) = side > 0 ? greater(0, along(&vehicle->max, axis) - along(&box.min, axis))
                                      : lesser(0, along(&vehicle->min, axis) - along(&box.max, axis));
    aside = vec_clamped(aside, VXS_MAX_DISTANCE);
    struct sweep move;
    move_collider(collider, feet, &aside, &move);
    if (move.blocked & BLOCKED_SIDEWAYS)
        return false;
    vxs_vec3 beside = move.at;
    move_collider(collider, &beside,
                  &(vxs_vec3){0, clamp(vehicle->min.y - MAX_DROP - beside.y, -VXS_MAX_DISTANCE, 0), 0},
                  &move);
    if (!move.blocked || !is_within_bounds(collider->terrain, move.at))
        return false;
    *feet = move.at;
    return true;
}

/* Level ground comes first, and then a bank above the seat. */
static void get_off(const struct collider *collider, vxs_box vehicle, vxs_vec3 *feet) {
    for (int way = 0; way < 8; way++)
        if (step_off(collider, &vehicle, way & 2 ? Z : X, way & 1 ? -1 : 1, way & 4 ? MAX_CLIMB : 0, feet))
            return;
}

/* One that leaves a seat on a platform goes on with that, aboard or through the air. */
static void keep_pace(vxs_world *world, uint32_t place, uint32_t platform) {
    struct body body = vxsi_read_body(world, place);
    vxs_vec3 pace = vxsi_platform_velocity(world, vxsi_listed_platform(world, platform), body.feet);
    body.velocity = NO_VECTOR;
    vxsi_add_velocity(&body, rules_of(world, place), 0, vxsi_embark(world, place, pace, true));
    vxsi_write_body(world, place, &body);
}

vxs_status vxs_body_dismount(vxs_world *world, vxs_body_id rider) {
    uint32_t place;
    TRY(vxsi_find_body(world, rider, &place));
    if (!row_of(world, SEATS, place))
        return VXS_OK;
    vxsi_audit_open_arrays(world);
    uint32_t vehicle = vxsi_vehicle_of(world, place);
    vxsi_drop_seat(world, place);
    vxsi_note_changed_body(world, place);
    struct collider collider;
    vxsi_collider_of(world, place, &collider);
    vxs_vec3 *feet = &world->bodies.position[place];
    bool from_platform = vehicle != NO_BODY && world->bodies.traits[vehicle] & VXS_TRAIT_PLATFORM;
    if (vehicle != NO_BODY && !from_platform)
        get_off(&collider, box_of(world, vehicle), feet);
    vxsi_escape(&collider, feet, MAX_ESCAPE_REACH);
    if (from_platform)
        keep_pace(world, place, vehicle);
    vxsi_note_changed_body(world, place);
    vxsi_bring_riders(world, place, false);
    return VXS_OK;
}

vxs_status vxs_riders(vxs_world *world, const vxs_body_id **ids, uint32_t *count) {
    REQUIRE(world && ids && count, VXS_NULL_ARGUMENT);
    vxs_body_id *found = vxsi_room_for_ids(world);
    *count = 0;
    EACH_ROW(struct seat, seat, &world->bodies.cold[SEATS]) {
        if (vxsi_vehicle_of(world, place_of_row(seat)) != NO_BODY)
            found[(*count)++] = world->bodies.id[place_of_row(seat)];
    }
    vxsi_sort_ids(found, *count);
    *ids = found;
    return VXS_OK;
}
