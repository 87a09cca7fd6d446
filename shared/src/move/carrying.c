#include "carrying.h"
#include "../collide/ground.h"

static vxs_vec3 velocity_of(const struct tick *tick, const struct platform *platform) {
    return vec_scaled(platform->moved, tick->rules->tick_rate);
}

/* As far as blocks, other platforms and the world's bounds allow. */
static struct sweep moved_by(struct tick *tick, const struct platform *platform, vxs_vec3 from,
                             vxs_vec3 delta) {
    vxs_vec3 unused;
    delta = cut_at_bounds(tick->collider->terrain, from, delta, &unused);
    struct sweep move;
    vxsi_move_past(tick->collider, platform, &from, &delta, &move);
    move.at = within_bounds(tick->collider->terrain, move.at);
    return move;
}

void vxsi_ride_platform(struct tick *tick) {
    if (tick->body->traits & VXS_TRAIT_NO_CLIP)
        return;
    tick->platform = vxsi_ground_at(tick->collider, tick->body->feet, true).platform;
    if (!tick->platform)
        return;
    vxs_vec3 delta = tick->platform->moved;
    /* Worked out afresh from its top, so that rounding does not add up. */
    delta.y = tick->platform->box.max.y - tick->body->feet.y;
    struct sweep move = moved_by(tick, tick->platform, tick->body->feet, delta);
    tick->body->feet = move.at;
    tick->carried = move.applied;
    tick->collider->carried = collider_box(tick->collider, &tick->body->feet);
}

/* How far the face that leads a platform along an axis has come past the body's own; or 0. */
static double intrusion(const struct collider *collider, const struct platform *platform, const vxs_box *box,
                        int axis) {
    double went = along(&platform->moved, axis);
    int side = went > 0 ? -1 : 1;
    if (went == 0 || !overlap_on((axis + 1) % 3, box, &platform->box) ||
        !overlap_on((axis + 2) % 3, box, &platform->box) ||
        !lies_beyond(axis, side, &platform->before, &collider->start) ||
        lies_beyond(axis, side, &platform->box, box))
        return 0;
    return went > 0 ? along(&platform->box.max, axis) - along(&box->min, axis)
                    : along(&platform->box.min, axis) - along(&box->max, axis);
}

/* Along the axis on which the way out is shortest. */
static void shove(struct tick *tick, const struct platform *platform) {
    vxs_box box = collider_box(tick->collider, &tick->move.at);
    vxs_vec3 delta = NO_VECTOR;
    int chosen = -1;
    for (int axis = X; axis <= Z; axis++) {
        double distance = intrusion(tick->collider, platform, &box, axis);
        if (distance != 0 && (chosen < 0 || fabs(distance) < fabs(along(&delta, chosen)))) {
            delta = NO_VECTOR;
            *axis_of(&delta, axis) = distance;
            chosen = axis;
        }
    }
    if (chosen < 0)
        return;
    struct sweep move = moved_by(tick, platform, tick->move.at, vec_clamped(delta, VXS_MAX_DISTANCE));
    tick->move.at = move.at;
    tick->move.applied = vec_add(tick->move.applied, move.applied);
    /* Being caught from below is a landing. */
    if (delta.y > 0 && !tick->flies) {
        tick->body->velocity.y = lesser(tick->body->velocity.y, -STANDSTILL);
        tick->past_rim = false;
    }
    if (along(&tick->body->velocity, chosen) * along(&delta, chosen) < 0)
        tick->move.blocked |= blocked_on(chosen);
}

bool vxsi_is_crushed(const struct collider *collider, const struct platform *platform, const vxs_box *box) {
    if (boxes_overlap(&collider->start, &platform->before))
        return false;
    for (int axis = X; axis <= Z; axis++)
        if (intrusion(collider, platform, box, axis) != 0)
            return true;
    return boxes_overlap(box, &platform->box);
}

void vxsi_yield_to_platforms(struct tick *tick) {
    vxs_box box = collider_box(tick->collider, &tick->move.at);
    if (tick->body->traits & VXS_TRAIT_NO_CLIP || !vxsi_meets_platform(tick->collider, &box))
        return;
    struct platform_search search = platforms_near(tick->collider->platforms, box);
    for (const struct platform *platform; (platform = vxsi_next_platform(&search));)
        shove(tick, platform);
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

void vxsi_change_platforms(struct tick *tick) {
    vxs_box box = collider_box(tick->collider, &tick->move.at);
    if (!tick->platform && !(tick->ends_on_ground && vxsi_meets_platform(tick->collider, &box)))
        return;
    struct ground ground = {0};
    if (tick->ends_on_ground)
        ground = vxsi_ground_at(tick->collider, tick->move.at, false);
    if (ground.platform == tick->platform)
        return;
    if (tick->platform)
        leave(tick, !ground.block);
    if (ground.platform)
        board(tick, ground.platform);
}
