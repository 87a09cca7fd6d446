/* How platforms move, and what they do to other bodies. They move first. */
#include "tick.h"

/* ---- Their own move ---- */

static vxs_vec3 along_route(struct plain_body *platform) {
    vxs_route *route = &platform->route;
    vxs_vec3 at = platform->state.position;
    double time = platform->rules.tick_duration;
    for (uint32_t legs = 0; legs <= route->count; legs++) {
        double waited = fmin(time, route->delay);
        route->delay -= waited;
        time -= waited;
        if (time <= 1e-12)
            break;
        vxs_vec3 target = platform->points[route->next];
        vxs_vec3 way = minus(target, at);
        double distance = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
        if (distance > route->speed * time)
            return plus(at, times(way, route->speed * time / distance));
        at = target;
        time -= distance / route->speed;
        route->next = (route->next + 1) % route->count;
        route->delay = route->wait;
    }
    return at;
}

void move_platform(const struct plain_world *world, struct plain_body *platform) {
    vxs_body_state *state = &platform->state;
    vxs_vec3 from = state->position;
    bool has_route = platform->route.count > 0;
    vxs_vec3 delta = times(state->velocity, platform->rules.tick_duration);
    vxs_vec3 to =
        has_route ? along_route(platform) : plus(from, cut_at_bounds(world, from, delta, &state->velocity));
    state->position = within_bounds(world, to);
    state->last_move = minus(state->position, from);
    platform->pace = plus(state->last_move, platform->hidden.placed);
    platform->hidden.placed = NOTHING;
    if (has_route)
        state->velocity = limited_velocity(times(state->last_move, platform->rules.tick_rate));
}

/* ---- As solids ---- */

bool overlaps_solid(const struct plain_world *world, vxs_box box) {
    EACH_PLATFORM(platform, world) {
        if (plain_boxes_overlap(box, box_of(platform)))
            return true;
    }
    return plain_overlaps(world->terrain, box);
}

static bool lies_below(vxs_box other, vxs_box box, int axis) {
    return on_axis(other.max, axis) <= on_axis(box.min, axis) + TOUCH;
}

static bool lies_above(vxs_box other, vxs_box box, int axis) {
    return on_axis(other.min, axis) >= on_axis(box.max, axis) - TOUCH;
}

/* A platform that has come towards the body ends at the body's own face. A shove makes up the rest. */
static vxs_box as_met(const struct tick *t, const struct plain_body *platform) {
    vxs_box box = box_of(platform);
    vxs_box before = platform->start;
    for (int axis = 0; axis < 3; axis++) {
        double min = on_axis(box.min, axis);
        double max = on_axis(box.max, axis);
        double went = on_axis(platform->state.last_move, axis);
        if (went > 0 && lies_below(before, t->start, axis) && max > on_axis(t->carried.min, axis)) {
            max = on_axis(t->carried.min, axis);
            min = fmin(min, on_axis(before.min, axis));
        } else if (went < 0 && lies_above(before, t->start, axis) && min < on_axis(t->carried.max, axis)) {
            min = on_axis(t->carried.max, axis);
            max = fmax(max, on_axis(before.max, axis));
        }
        box = (vxs_box){with_axis(box.min, axis, min), with_axis(box.max, axis, max)};
    }
    return box;
}

static struct travel move_past(const struct tick *t, const struct plain_body *ignored, struct travel start,
                               vxs_vec3 delta) {
    static vxs_box boxes[VXS_MAX_PLATFORMS];
    size_t count = 0;
    EACH_PLATFORM(platform, t->world) {
        if (platform != ignored)
            boxes[count++] = as_met(t, platform);
    }
    return plain_move(t->world->terrain, (struct boxes){boxes, count}, outline_of(t->self), start, delta);
}

struct travel move_on(const struct tick *t, struct travel start, vxs_vec3 delta) {
    return move_past(t, NULL, start, delta);
}

/* ---- As ground ---- */

/* Infinite under the middle of the feet, else the area that they share, and 0 for what does not hold them. */
static double hold_of(vxs_box under, vxs_box box, vxs_vec3 feet) {
    if (fabs(under.max.y - feet.y) > TOUCH || !overlap_on(box, under, 0) || !overlap_on(box, under, 2))
        return 0;
    if (under.min.x <= feet.x && feet.x < under.max.x && under.min.z <= feet.z && feet.z < under.max.z)
        return INFINITY;
    return (fmin(box.max.x, under.max.x) - fmax(box.min.x, under.min.x)) *
           (fmin(box.max.z, under.max.z) - fmax(box.min.z, under.min.z));
}

struct ground ground_at(const struct tick *t, vxs_vec3 feet, bool at_start) {
    const vxs_world *terrain = t->world->terrain;
    vxs_box box = placed(outline_of(t->self), feet);
    struct ground ground = {.block = plain_cube};
    double best = 0;
    EACH_PLATFORM(platform, t->world) {
        double hold = hold_of(at_start ? platform->start : box_of(platform), box, feet);
        uint32_t id = platform->state.block;
        if (hold > best)
            ground = (struct ground){true, id ? block_with_id(terrain, id) : plain_cube, platform};
        best = fmax(best, hold);
    }
    struct cells cells = cells_along((vxs_box){box.min, with_axis(box.max, 1, feet.y)}, NOTHING, MARGIN);
    for (size_t i = 0; i < cells.count; i++) {
        struct plain_block block = block_in(terrain, cells.list[i]);
        for (int32_t k = 0; k < block.def.box_count; k++) {
            double hold = hold_of(in_cell(block.def.boxes[k], cells.list[i]), box, feet);
            if (hold > best)
                ground = (struct ground){true, block, NULL};
            best = fmax(best, hold);
        }
    }
    return ground;
}

/* Held down by a shoulder, it goes aside, up and back, to the nearest place that is still on the platform. */
static struct travel slip_past(const struct tick *t, const struct plain_body *platform, struct travel held,
                               double rise) {
    struct travel best = held;
    double nearest = INFINITY;
    for (int z = -1; z <= 1; z++) {
        for (int x = -1; x <= 1; x++) {
            vxs_vec3 way = {x * t->body->width, 0, z * t->body->width};
            struct travel aside = move_past(t, platform, (struct travel){.at = held.at}, way);
            struct travel up =
                move_past(t, platform, (struct travel){.at = aside.at}, (vxs_vec3){0, rise, 0});
            vxs_vec3 at = move_past(t, platform, up, times(aside.applied, -1)).at;
            way = minus(at, held.at);
            double squared = way.x * way.x + way.y * way.y + way.z * way.z;
            vxs_box lowered = placed(outline_of(t->self), with_axis(at, 1, at.y - SKIN));
            if (up.blocked || squared >= nearest || !is_nothing(minus(at, within_bounds(t->world, at))) ||
                plain_boxes_overlap(placed(outline_of(t->self), at), box_of(platform)) ||
                !plain_boxes_overlap(lowered, box_of(platform)))
                continue;
            nearest = squared;
            best = (struct travel){at, plus(held.applied, way), 0};
            t->self->met |= SLIPPED_PAST;
        }
    }
    return best;
}

static struct travel moved_by(const struct tick *t, const struct plain_body *platform, struct travel start,
                              vxs_vec3 delta) {
    delta = cut_at_bounds(t->world, start.at, clamped(delta, VXS_MAX_DISTANCE), &NOTHING);
    struct travel travel = move_past(t, platform, (struct travel){.at = start.at}, delta);
    if (delta.y - travel.applied.y > TOUCH)
        travel = slip_past(t, platform, travel, delta.y - travel.applied.y);
    return (struct travel){within_bounds(t->world, travel.at), plus(start.applied, travel.applied),
                           start.blocked};
}

const struct plain_body *ladder_beside(const struct plain_world *world, vxs_box box) {
    box = (vxs_box){minus(box.min, (vxs_vec3){0.05, 0, 0.05}), plus(box.max, (vxs_vec3){0.05, 0, 0.05})};
    EACH_PLATFORM(platform, world) {
        if (block_with_id(world->terrain, platform->state.block).def.climbable &&
            plain_boxes_overlap(box, box_of(platform)))
            return platform;
    }
    return NULL;
}

static bool is_within_reach(vxs_box platform, vxs_vec3 feet, double reach) {
    vxs_box box = grown(platform, reach);
    return feet.x >= box.min.x && feet.y >= box.min.y && feet.z >= box.min.z && feet.x <= box.max.x &&
           feet.y <= box.max.y + 16 && feet.z <= box.max.z;
}

void ride_platform(struct tick *t) {
    vxs_vec3 feet = t->body->position;
    const struct plain_body *ladder = body_with_id(t->world, t->hidden->aboard);
    bool clings = ladder && is(ladder, VXS_TRAIT_PLATFORM) && is_within_reach(ladder->start, feet, 2 + SKIN);
    t->platform = is(t->self, VXS_TRAIT_NO_CLIP) ? NULL : clings ? ladder : ground_at(t, feet, true).platform;
    t->hidden->aboard = 0;
    if (!t->platform)
        return;
    vxs_vec3 delta = t->platform->state.last_move;
    if (t->platform != ladder)
        delta.y = box_of(t->platform).max.y - feet.y;
    struct travel travel = moved_by(t, t->platform, (struct travel){.at = feet}, delta);
    t->body->position = travel.at;
    t->lift = travel.applied;
    t->carried = box_of(t->self);
    t->self->met |= is_nothing(t->lift) ? 0U : CARRIED;
}

static void add_momentum(struct tick *t, vxs_vec3 change) {
    t->hidden->momentum.x = limited(t->hidden->momentum.x + change.x);
    t->hidden->momentum.z = limited(t->hidden->momentum.z + change.z);
    t->body->velocity.x = limited(t->body->velocity.x + change.x);
    t->body->velocity.z = limited(t->body->velocity.z + change.z);
}

static vxs_vec3 pace_of(const struct tick *t, const struct plain_body *platform) {
    return platform ? times(platform->pace, t->rules->tick_rate) : NOTHING;
}

/* A wall leaves a body what it had of the wall's own velocity. */
static void keep_pace_with_wall(struct tick *t, vxs_vec3 feet, int axis) {
    double had = on_axis(t->impetus, axis);
    vxs_box box = placed(outline_of(t->self), feet);
    box.min = with_axis(box.min, axis, on_axis(box.min, axis) - (axis == 1 ? 0 : SKIN));
    box.max = with_axis(box.max, axis, on_axis(box.max, axis) + SKIN);
    EACH_PLATFORM(wall, t->world) {
        if (had == 0 || !plain_boxes_overlap(box, box_of(wall)))
            continue;
        double pace = on_axis(minus(pace_of(t, wall), pace_of(t, t->platform)), axis);
        double kept = limited(clamp(pace, fmin(0, had), fmax(0, had)));
        t->body->velocity = with_axis(t->body->velocity, axis, kept);
        if (axis != 1)
            t->hidden->momentum = with_axis(t->hidden->momentum, axis, kept);
        return;
    }
}

/* On a platform, a body's velocity counts from the platform's. */
void change_platforms(struct tick *t, struct travel travel) {
    for (int axis = 0; axis < 3; axis++)
        if (travel.blocked & (uint32_t)VXS_FLAG_BLOCKED_X << axis)
            keep_pace_with_wall(t, travel.at, axis);
    struct ground ground = t->lands ? ground_at(t, travel.at, false) : (struct ground){.found = false};
    if (!ground.found && t->ladder && (t->climbing || t->in_water) &&
        is_within_reach(box_of(t->ladder), travel.at, 2)) {
        ground = (struct ground){true, .platform = t->ladder};
        t->hidden->aboard = t->ladder->id;
    }
    if (ground.platform == t->platform)
        return;
    if (t->platform) {
        vxs_vec3 kept = pace_of(t, t->platform);
        add_momentum(t, kept);
        t->left_platform = !ground.found;
        if (!ground.found)
            t->body->velocity.y = limited(t->body->velocity.y + kept.y);
    }
    if (ground.platform) {
        vxs_vec3 taken = pace_of(t, ground.platform);
        if (t->body->landing_speed > 0)
            t->body->landing_speed = clamp(t->body->landing_speed + taken.y, 0, VXS_MAX_SPEED);
        t->fall_speed = clamp(t->fall_speed + taken.y, 0, VXS_MAX_SPEED);
        if (2 * (t->hidden->momentum.x * taken.x + t->hidden->momentum.z * taken.z) >
            taken.x * taken.x + taken.z * taken.z)
            add_momentum(t, times(taken, -1));
    }
}

/* ---- Shoving ---- */

/* How far the face that leads a platform along an axis has come past the body's own; or 0. */
static double intrusion(const struct tick *t, const struct plain_body *platform, vxs_box box, int axis) {
    vxs_box now = box_of(platform);
    double went = on_axis(platform->state.last_move, axis);
    if (!overlap_on(box, now, (axis + 1) % 3) || !overlap_on(box, now, (axis + 2) % 3))
        return 0;
    if (went > 0 && lies_below(platform->start, t->start, axis) && !lies_below(now, box, axis))
        return on_axis(now.max, axis) - on_axis(box.min, axis);
    if (went < 0 && lies_above(platform->start, t->start, axis) && !lies_above(now, box, axis))
        return on_axis(now.min, axis) - on_axis(box.max, axis);
    return 0;
}

/* The axis of the shortest intrusion, or -1. */
static int way_out(const struct tick *t, const struct plain_body *platform, vxs_box box) {
    int chosen = -1;
    double shortest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double distance = fabs(intrusion(t, platform, box, axis));
        if (distance > 0 && distance < shortest) {
            chosen = axis;
            shortest = distance;
        }
    }
    return chosen;
}

static bool has_swept(const struct plain_body *platform, vxs_box box) {
    return plain_boxes_overlap(box, grown(around(platform->start, box_of(platform)), MARGIN));
}

void yield_to_platforms(struct tick *t, struct travel *travel) {
    vxs_vec3 *velocity = &t->body->velocity;
    vxs_box unshoved = placed(outline_of(t->self), travel->at);
    vxs_box box = unshoved;
    EACH_PLATFORM(platform, t->world) {
        int axis = way_out(t, platform, box);
        if (axis < 0 || !has_swept(platform, unshoved))
            continue;
        double distance = clamp(intrusion(t, platform, box, axis), -VXS_MAX_DISTANCE, VXS_MAX_DISTANCE);
        *travel = moved_by(t, platform, *travel, with_axis(NOTHING, axis, distance));
        box = placed(outline_of(t->self), travel->at);
        /* Being caught from below is a landing. */
        if (axis == 1 && distance > 0 && !t->flies) {
            velocity->y = fmin(velocity->y, -1e-12);
            t->past_rim = false;
        }
        if (on_axis(*velocity, axis) * distance < 0)
            travel->blocked |= (uint32_t)VXS_FLAG_BLOCKED_X << axis;
        t->self->met |= SHOVED;
    }
    EACH_PLATFORM(platform, t->world) {
        if (has_swept(platform, box) && !plain_boxes_overlap(t->start, platform->start) &&
            (way_out(t, platform, box) >= 0 || plain_boxes_overlap(box, box_of(platform))))
            report(t->world, t->self, (vxs_event){.type = VXS_EVENT_CRUSH, .other = platform->id});
    }
}
