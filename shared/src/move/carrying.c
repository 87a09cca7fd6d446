#include "carrying.h"
#include "../collide/ground.h"
#include "../collide/neighbours.h"
#include "../collide/sweep.h"
#include "shoves.h"

static bool is_within_reach(const struct platform *platform, vxs_vec3 feet, bool at_start) {
    vxs_vec3 own = point_into(at_start ? &platform->was : &platform->now, feet);
    /* A little more at the start, so that rounding cannot lose one that the last tick kept. */
    vxs_box reach = box_grown(at_start ? platform->before : platform->box, REACH_ABOARD + at_start * SKIN);
    reach.max.y += HEIGHT_ABOARD;
    return box_holds(&reach, &(vxs_box){own, own});
}

const struct platform *vxsi_carrier_of(const struct body *body, const struct collider *collider) {
    if (body->traits & VXS_TRAIT_NO_CLIP)
        return NULL;
    const struct platform *aboard = vxsi_platform_with_id(collider->platforms, collider->aboard);
    if (aboard && aboard->id != collider->self && is_within_reach(aboard, body->feet, true))
        return aboard;
    return vxsi_ground_at(collider, body->feet, true).platform;
}

/* ---- Being carried ---- */

static NEVER_INLINE void turn_motion(struct body *body, struct turn turn) {
    vxsi_turn_vector(turn, &body->velocity);
    if (!vec_within(body->velocity, VXS_MAX_SPEED))
        body->velocity = limited_velocity(body->velocity);
    if (is_zero(body->motion.momentum))
        return;
    vxsi_turn_vector(turn, &body->motion.momentum);
    body->motion.momentum = limited_velocity(body->motion.momentum);
}

static NEVER_INLINE void turn_intent(struct tick *tick, struct turn turn) {
    struct intent *intent = &tick->turned_intent;
    *intent = *tick->intent;
    tick->intent = intent;
    vxs_vec3 push = turned(turn, (vxs_vec3){intent->push.x, 0, intent->push.z});
    intent->push = (struct flat){push.x, push.z};
    vxsi_turn_vector(turn, &intent->wish);
    turn_motion(tick->body, turn);
}

static NEVER_INLINE void ride_box(struct tick *tick) {
    const struct platform *platform = tick->platform;
    struct body *body = tick->body;
    vxs_vec3 delta = vxsi_carriage(platform, body->feet);
    /* Worked out afresh from its top, so that rounding does not add up. */
    if (tick->collider->aboard != platform->id)
        delta.y = platform->bounds.max.y - body->feet.y;
    struct sweep move = vxsi_moved_by(tick, platform, body->feet, delta);
    body->feet = move.at;
    tick->carried = move.applied;
    tick->collider->carried = collider_box(tick->collider, &body->feet);
    if (platform->turned != 0)
        turn_intent(tick, platform->turn);
}

/* It is carried in the world, where something may hold it back, and then moves in the hull's coordinates. */
static NEVER_INLINE void ride_hull(struct tick *tick) {
    const struct platform *hull = tick->platform;
    struct collider *collider = tick->collider;
    vxs_vec3 from = tick->body->feet;
    vxs_vec3 feet = point_aboard(&hull->was, from);
    vxs_vec3 delta = vec_sub(point_out_of(&hull->now, feet), from);
    struct sweep move = vxsi_moved_by(tick, hull, from, delta);
    collider->has_kept_up = vec_within(vec_sub(move.applied, delta), TOUCH / 2);
    if (!collider->has_kept_up)
        feet = point_into(&hull->now, move.at);
    tick->ashore.from = from;
    tick->ashore.patch = collider->patch;
    tick->ashore.carried_to = tick->body->feet = feet;
    enter_hull(collider, hull, collider->place);
    collider->carried = collider_box(collider, &feet);
    turn_intent(tick, turn_back(hull->was.turn));
}

void vxsi_ride_platform(struct tick *tick) {
    struct collider *collider = tick->collider;
    const struct platform *platform = tick->platform = vxsi_carrier_of(tick->body, collider);
    if (platform) {
        collider->carrier = platform;
        if (platform->hull)
            ride_hull(tick);
        else
            ride_box(tick);
    }
    collider->aboard = collider->frame ? collider->frame->id : 0;
}

/* Rounding between the two coordinates must not work it into a block of the terrain. */
static NEVER_INLINE void keep_out_of_land(const struct tick *tick, vxs_vec3 aboard) {
    const struct collider *collider = tick->collider;
    const struct terrain *land = collider->platforms->land.grid;
    vxs_vec3 *feet = &tick->body->feet;
    vxs_box box = collider_box(collider, &aboard);
    if (!vxsi_meets_platform(collider, &box))
        return;
    box = collider_box(collider, feet);
    if (!vxsi_overlaps_blocks(land, &box) || vxsi_overlaps_blocks(land, &collider->start))
        return;
    *feet = within_bounds(land, point_out_of(&collider->frame->now, tick->ashore.carried_to));
    box = collider_box(collider, feet);
    if (vxsi_overlaps_blocks(land, &box))
        *feet = tick->ashore.from;
}

void vxsi_leave_frame(struct tick *tick) {
    struct collider *collider = tick->collider;
    struct body *body = tick->body;
    const struct pose *pose = &collider->frame->now;
    vxs_vec3 aboard = body->feet;
    body->feet = within_bounds(collider->platforms->land.grid, point_out_of(pose, aboard));
    keep_out_of_land(tick, aboard);
    body->last_move = vec_clamped(vec_sub(body->feet, tick->ashore.from), MAX_LAST_MOVE);
    turn_motion(body, pose->turn);
    body->flags = flags_after_turn(body->flags, pose->turn);
    collider->frame = NULL;
    collider->terrain = collider->platforms->land.grid;
    collider->patch = tick->ashore.patch;
}

/* ---- Getting on and off ---- */

/* In the collider's axes, where the body is. */
static vxs_vec3 velocity_of(const struct tick *tick, const struct platform *platform) {
    const struct pose *frame = &home_of_collider(tick->collider)->now;
    vxs_vec3 pace = vxsi_pace_at(platform, point_out_of(frame, tick->move.at));
    return vec_scaled(turned(turn_back(frame->turn), pace), tick->rules->tick_rate);
}

/* A wall stops a body only as seen from that wall: it keeps what it had of the wall's own velocity. */
static void keep_pace_with_walls(struct tick *tick) {
    struct body *body = tick->body;
    for (int axis = X; axis <= Z; axis++) {
        double had = along(&tick->impetus, axis);
        if (!(tick->move.blocked & blocked_on(axis)) || had == 0)
            continue;
        vxs_box box = collider_box(tick->collider, &tick->move.at);
        *axis_of(&box.min, axis) -= axis == Y ? 0 : SKIN;
        *axis_of(&box.max, axis) += SKIN;
        const struct platform *wall = vxsi_overlapped_neighbour(tick->collider, &box);
        if (!wall)
            continue;
        vxs_vec3 pace = velocity_of(tick, wall);
        if (tick->platform)
            pace = vec_sub(pace, velocity_of(tick, tick->platform));
        double kept = limited_speed(clamp(along(&pace, axis), lesser(0, had), greater(0, had)));
        *axis_of(&body->velocity, axis) = kept;
        if (axis != Y)
            *axis_of(&body->motion.momentum, axis) = kept;
    }
}

static void add_momentum(struct tick *tick, double x, double z) {
    vxs_vec3 *momentum = &tick->body->motion.momentum;
    momentum->x = limited_speed(momentum->x + x);
    momentum->z = limited_speed(momentum->z + z);
    tick->body->velocity.x = limited_speed(tick->body->velocity.x + x);
    tick->body->velocity.z = limited_speed(tick->body->velocity.z + z);
}

static void leave(struct tick *tick, bool into_the_air) {
    vxs_vec3 kept = velocity_of(tick, tick->platform);
    add_momentum(tick, kept.x, kept.z);
    tick->left_platform = into_the_air;
    if (into_the_air)
        tick->body->velocity.y = limited_speed(tick->body->velocity.y + kept.y);
}

/* The platform takes over momentum that went its way. A body that had none is not thrown back. */
static void board(struct tick *tick, const struct platform *platform) {
    vxs_vec3 taken = velocity_of(tick, platform);
    if (tick->body->landing_speed > 0)
        tick->body->landing_speed = clamp(tick->body->landing_speed + taken.y, 0, VXS_MAX_SPEED);
    tick->fall_speed = clamp(tick->fall_speed + taken.y, 0, VXS_MAX_SPEED);
    vxs_vec3 momentum = tick->body->motion.momentum;
    if (2 * (momentum.x * taken.x + momentum.z * taken.z) > taken.x * taken.x + taken.z * taken.z)
        add_momentum(tick, -taken.x, -taken.z);
}

/* What it stands on; else whose ladder or water it is in; else the hull that it has not yet left behind. */
static const struct platform *next_carrier(const struct tick *tick, struct ground ground) {
    const struct senses *senses = &tick->senses;
    const struct platform *home = home_of_collider(tick->collider);
    const struct platform *felt =
        senses->grid && (senses->climbing || senses->in_water) ? senses->grid : home;
    if (ground.block)
        return ground.platform;
    return felt->id && is_within_reach(felt, point_out_of(&home->now, tick->move.at), false) ? felt : NULL;
}

void vxsi_change_platforms(struct tick *tick) {
    struct collider *collider = tick->collider;
    vxs_box box = box_grown(collider_box(collider, &tick->move.at), 2 * SKIN);
    bool has_neighbour = vxsi_meets_platform(collider, &box);
    if (!has_neighbour && !tick->senses.grid && (collider->frame ? tick->ends_on_ground : !tick->platform))
        return;
    if (has_neighbour)
        keep_pace_with_walls(tick);
    struct ground ground = {0};
    if (tick->ends_on_ground)
        ground = vxsi_ground_at(collider, tick->move.at, false);
    const struct platform *next = next_carrier(tick, ground);
    collider->aboard = next && (next->hull || !ground.block) ? next->id : 0;
    if (next == tick->platform)
        return;
    if (tick->platform)
        leave(tick, !ground.block && !next);
    if (next)
        board(tick, next);
}

void vxsi_give_way(struct body *body, const vxs_rules *rules, struct collider *collider,
                   const struct platform *platform) {
    const struct intent none = {.speed = 0};
    struct tick tick = {body, &none, rules, collider, .flies = true};
    struct body before = *body;
    vxs_body_id aboard = collider->aboard;
    if (vxsi_carrier_of(body, collider) == platform)
        vxsi_ride_platform(&tick);
    tick.move.at = body->feet;
    if (!(body->traits & VXS_TRAIT_LYING))
        vxsi_yield_to_platforms(&tick);
    body->feet = tick.move.at;
    if (collider->frame)
        vxsi_leave_frame(&tick);
    body->last_move = before.last_move;
    body->flags = before.flags;
    collider->aboard = collider->aboard ? collider->aboard : aboard;
}
