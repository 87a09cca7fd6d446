#include "routes.h"
#include "../collide/clash.h"
#include "../move/limits.h"
#include "events.h"
#include "passengers.h"
#include "shape.h"

struct progress {
    uint32_t next;
    double wait_left;
};

/*
 * Where a route leads within `time`. What is left of it on reaching a point goes to the wait and the next
 * leg.
 */
static vxs_vec3 follow_route(const struct route *route, struct progress *progress, vxs_vec3 at, double time) {
    uint32_t count = points_in(route);
    /* At most one round, which only a route of next to no length would need. */
    for (uint32_t legs = 0; legs <= count; legs++) {
        double waited = lesser(time, progress->wait_left);
        progress->wait_left -= waited;
        time -= waited;
        if (time <= STANDSTILL)
            break;
        uint32_t next = progress->next % count;
        vxs_vec3 target = route->points[next];
        vxs_vec3 way = vec_sub(target, at);
        double distance = sqrt(length_squared(way));
        double reach = route->speed * time;
        if (distance > reach)
            return vec_add(at, vec_scaled(way, reach / distance));
        at = target;
        time -= distance > 0 ? distance / route->speed : 0;
        progress->next = (next + 1) % count;
        progress->wait_left = route->wait;
    }
    return at;
}

/* A move of a platform that is yet to be made. */
struct passage {
    vxs_vec3 to, velocity;
    double degrees;
    struct progress progress;
};

static struct passage plan(const vxs_world *world, uint32_t place) {
    const struct deck *deck = row_of(world, DECKS, place);
    const struct route *route = row_of(world, ROUTES, place);
    double dt = world->rules.tick_duration;
    vxs_vec3 from = world->bodies.position[place];
    struct passage next = {.velocity = world->bodies.velocity[place], .degrees = deck->turn_rate * dt};
    if (points_in(route) > 0) {
        next.progress = (struct progress){route->next, route->wait_left};
        next.to = within_bounds(&world->terrain, follow_route(route, &next.progress, from, dt));
        next.velocity = limited_velocity(vec_scaled(vec_sub(next.to, from), world->rules.tick_rate));
    } else {
        vxs_vec3 delta = cut_at_bounds(&world->terrain, from, vec_scaled(next.velocity, dt), &next.velocity);
        next.to = within_bounds(&world->terrain, vec_add(from, delta));
    }
    return next;
}

static void go(vxs_world *world, struct platform *platform, vxs_vec3 to, double degrees) {
    struct bodies *bodies = &world->bodies;
    turn_platform(platform, degrees);
    vxsi_turn_body(world, platform->place, platform);
    bodies->position[platform->place] = to;
    vxsi_pose_platform(&world->platforms, platform, to, vxsi_turn_by(bodies->yaw[platform->place]));
}

/* It rises or sinks, goes ahead and turns, each as far as it can. What is stopped loses its speed. */
static bool go_until_stopped(vxs_world *world, struct platform *platform, struct passage *next) {
    struct deck *deck = row_of(world, DECKS, platform->place);
    vxs_vec3 way = vec_sub(next->to, platform->from);
    const struct displacement parts[] = {
        {{0, way.y, 0}, 0}, {{way.x, 0, way.z}, 0}, {NO_VECTOR, next->degrees}};
    vxs_event hit = {.type = VXS_EVENT_HIT, .velocity = next->velocity};
    bool is_stopped = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct clash clash;
        double share = vxsi_free_share(&world->platforms, platform, parts[i], &clash);
        go(world, platform,
           within_bounds(&world->terrain, vec_add(platform->position, vec_scaled(parts[i].delta, share))),
           parts[i].degrees * share);
        if (share == 1)
            continue;
        if (i == 0)
            next->velocity.y = 0;
        else if (i == 1)
            next->velocity.x = next->velocity.z = 0;
        else
            deck->turn_rate = 0;
        is_stopped = true;
        hit.other = clash.other->id;
        hit.cell = clash.piece.cell;
        hit.block = clash.piece.id;
        hit.point = clash.point;
        hit.normal = clash.normal;
    }
    /* On a route it tries again in every tick, and that is no news. */
    bool waits = row_of(world, ROUTES, platform->place) && is_zero(world->bodies.velocity[platform->place]) &&
                 is_zero(vec_sub(platform->position, platform->from));
    if (is_stopped && !waits)
        vxsi_report(world, platform->place, &hit);
    return is_stopped;
}

static void move_platform(vxs_world *world, struct platform *platform, bool may_stop) {
    struct deck *deck = row_of(world, DECKS, platform->place);
    struct route *route = row_of(world, ROUTES, platform->place);
    struct passage next = plan(world, platform->place);
    bool is_stopped = may_stop && go_until_stopped(world, platform, &next);
    if (!may_stop)
        go(world, platform, next.to, next.degrees);
    if (points_in(route) > 0 && !is_stopped) {
        route->next = next.progress.next;
        route->wait_left = next.progress.wait_left;
    }
    world->bodies.velocity[platform->place] = next.velocity;
    world->bodies.last_move[platform->place] = vec_sub(platform->position, platform->from);
    platform->placed = deck->last_placed = deck->placed;
    platform->placed_turn = deck->last_placed_turn = deck->placed_turn;
    deck->placed = NO_VECTOR;
    deck->placed_turn = 0;
}

static bool stops_at_blocks(const vxs_world *world, const struct platform *platform) {
    return !platform->is_creature &&
           ((const struct deck *)row_of(world, DECKS, platform->place))->stops_at_blocks;
}

static struct displacement course_of(const vxs_world *world, const struct platform *platform) {
    struct passage next = plan(world, platform->place);
    return (struct displacement){vec_sub(next.to, platform->from), next.degrees};
}

static void pose_on_course(vxs_world *world, struct platform *platform, struct displacement course) {
    vxsi_pose_platform(&world->platforms, platform, vec_add(platform->from, course.delta),
                       vxsi_turn_by(world->bodies.yaw[platform->place] + course.degrees));
}

/* For now it is at the end of its course if that is free, and else at the start. True in the second case. */
static bool is_held_up(vxs_world *world, struct platform *platform) {
    if (platform->is_on_course)
        pose_on_course(world, platform, NO_COURSE);
    platform->is_on_course =
        vxsi_free_share(&world->platforms, platform, platform->course, &(struct clash){0}) == 1;
    if (platform->is_on_course) {
        pose_on_course(world, platform, platform->course);
        return false;
    }
    platform->course = NO_COURSE;
    platform->is_held = true;
    return true;
}

/* Each goes after the one that is in its way, as that may have gone by then. */
static void move_held(vxs_world *world, struct platform *last) {
    struct rank *queue = world->platforms.ranks.rows;
    uint32_t count = 0;
    while (last && last->is_held) {
        struct clash clash = {&world->platforms.land, .point = NO_VECTOR};
        vxsi_free_share(&world->platforms, last, course_of(world, last), &clash);
        last->is_held = false;
        queue[count++].id = last->id;
        last = vxsi_platform_with_id(&world->platforms, clash.other->id);
    }
    while (count > 0)
        move_platform(world, vxsi_platform_with_id(&world->platforms, queue[--count].id), true);
}

/*
 * Platforms that sail together would each be in the other's way if they moved one at a time. So each counts
 * on the others' courses, and once one is held up they all look again.
 */
void vxsi_move_platforms(vxs_world *world) {
    struct platforms *platforms = &world->platforms;
    world->platforms_moving = true;
    EACH_PLATFORM(platform, platforms) {
        if (platform->is_creature)
            continue;
        platform->course = course_of(world, platform);
        platform->is_on_course = false;
        if (platform->hull)
            vxsi_find_land_top(platforms, platform, platform->course.delta);
        if (!stops_at_blocks(world, platform))
            move_platform(world, platform, false);
    }
    for (bool is_open = true; is_open;) {
        is_open = false;
        EACH_PLATFORM(platform, platforms) {
            if (stops_at_blocks(world, platform) && !platform->is_held)
                is_open |= is_held_up(world, platform);
        }
    }
    EACH_PLATFORM(platform, platforms) {
        platform->course = NO_COURSE;
        if (platform->is_on_course)
            move_platform(world, platform, false);
    }
    EACH_PLATFORM(platform, platforms) {
        move_held(world, platform);
    }
}
