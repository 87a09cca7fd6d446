#include "routes.h"
#include "../move/limits.h"
#include "shape.h"

/*
 * Where a route leads within `time`. What is left of it on reaching a point goes to the wait and the next
 * leg.
 */
static vxs_vec3 follow_route(struct route *route, vxs_vec3 at, double time) {
    uint32_t count = points_in(route);
    /* At most one round, which only a route of next to no length would need. */
    for (uint32_t legs = 0; legs <= count; legs++) {
        double waited = lesser(time, route->wait_left);
        route->wait_left -= waited;
        time -= waited;
        if (time <= STANDSTILL)
            break;
        uint32_t next = route->next % count;
        vxs_vec3 target = route->points[next];
        vxs_vec3 way = vec_sub(target, at);
        double distance = sqrt(length_squared(way));
        double reach = route->speed * time;
        if (distance > reach)
            return vec_add(at, vec_scaled(way, reach / distance));
        at = target;
        time -= distance > 0 ? distance / route->speed : 0;
        route->next = (next + 1) % count;
        route->wait_left = route->wait;
    }
    return at;
}

static void move_platform(vxs_world *world, uint32_t place) {
    struct bodies *bodies = &world->bodies;
    struct route *route = row_of(world, ROUTES, place);
    double dt = world->rules.tick_duration;
    vxs_vec3 from = bodies->position[place];
    vxs_vec3 *velocity = &bodies->velocity[place];
    vxs_vec3 to;
    if (points_in(route) > 0) {
        to = within_bounds(&world->terrain, follow_route(route, from, dt));
        *velocity = limited_velocity(vec_scaled(vec_sub(to, from), world->rules.tick_rate));
    } else {
        to = within_bounds(
            &world->terrain,
            vec_add(from, cut_at_bounds(&world->terrain, from, vec_scaled(*velocity, dt), velocity)));
    }
    bodies->position[place] = to;
    bodies->last_move[place] = vec_sub(to, from);
}

void vxsi_move_platforms(vxs_world *world) {
    for (uint32_t i = 0; i < world->platforms.list.count; i++) {
        struct platform *platform = (struct platform *)world->platforms.list.rows + i;
        move_platform(world, platform->place);
        platform->moved = world->bodies.last_move[platform->place];
        platform->before = platform->box;
        platform->box = box_of(world, platform->place);
    }
    vxsi_index_platforms(&world->platforms);
}
