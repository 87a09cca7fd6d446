#include "own_values.h"
#include "../bodies/checks.h"
#include "../bodies/events.h"
#include "../bodies/index.h"
#include "../bodies/routes.h"
#include "../bodies/rule_sets.h"
#include "../bodies/shape.h"

static vxs_status check_data(const double *data, uint32_t count) {
    REQUIRE(data || count == 0, VXS_NULL_ARGUMENT);
    REQUIRE(count <= VXS_MAX_DATA, VXS_BAD_DATA);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(within(data[i], -DBL_MAX, DBL_MAX), VXS_BAD_DATA);
    return VXS_OK;
}

vxs_status vxsi_check_own_values(const vxs_own_values *own) {
    bool is_unset = own->mass == 0 && own->groups == 0 && own->pushed_by == 0;
    REQUIRE(is_unset || within(own->mass, VXS_MIN_MASS, VXS_MAX_MASS), VXS_BAD_MASS);
    TRY(check_data(own->data, own->data_count));
    return vxsi_check_own_rules(own->rules);
}

vxs_status vxs_body_set_mass(vxs_world *world, vxs_body_id id, double mass) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    REQUIRE(within(mass, VXS_MIN_MASS, VXS_MAX_MASS), VXS_BAD_MASS);
    world->bodies.weight[place].mass = mass;
    return VXS_OK;
}

vxs_status vxs_body_set_groups(vxs_world *world, vxs_body_id id, uint32_t groups, uint32_t pushed_by) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    world->bodies.weight[place].groups = groups;
    world->bodies.weight[place].pushed_by = pushed_by;
    return VXS_OK;
}

vxs_status vxs_body_set_reports_events(vxs_world *world, vxs_body_id id, bool reports) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    world->bodies.marks[place].reports_events = reports;
    if (!reports)
        vxsi_end_contacts(world, place);
    return VXS_OK;
}

vxs_status vxs_body_set_rules(vxs_world *world, vxs_body_id id, const vxs_rules *own) {
    uint32_t place;
    uint32_t set;
    TRY(vxsi_find_body(world, id, &place));
    TRY(vxsi_check_own_rules(own));
    TRY(vxsi_hold_rule_set(world, own, &set));
    vxsi_release_rule_set(world, world->bodies.rule_set[place]);
    world->bodies.rule_set[place] = set;
    vxsi_size_player(world, place);
    vxsi_note_changed_body(world, place);
    return VXS_OK;
}

vxs_status vxs_body_get_rules(vxs_world *world, vxs_body_id id, vxs_rules *own) {
    REQUIRE(own, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    *own = vxsi_own_rules(world, world->bodies.rule_set[place]);
    return VXS_OK;
}

/* A -0 is kept as 0, since a save would give it back so. */
void vxsi_put_data(vxs_world *world, uint32_t place, const double *data, uint32_t count) {
    double *row = vxsi_put_cold_row(&world->bodies.cold[DATA], place, count * sizeof *data);
    for (uint32_t i = 0; i < count; i++)
        row[i] = data[i] + 0.0;
}

vxs_status vxs_body_set_data(vxs_world *world, vxs_body_id id, const double *data, uint32_t count) {
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    TRY(check_data(data, count));
    TRY(vxsi_reserve_cold_row(&world->bodies.cold[DATA], &world->memory, place, count * sizeof *data));
    vxsi_put_data(world, place, data, count);
    return VXS_OK;
}

vxs_status vxs_body_get_data(vxs_world *world, vxs_body_id id, double *data, uint32_t *count) {
    REQUIRE(data && count, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_body(world, id, &place));
    const double *row = row_of(world, DATA, place);
    *count = size_of_row(row) / (uint32_t)sizeof *row;
    for (uint32_t i = 0; i < *count; i++)
        data[i] = row[i];
    return VXS_OK;
}

vxs_status vxs_creature_set_owner(vxs_world *world, vxs_body_id id, vxs_body_id owner) {
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    REQUIRE(owner <= MAX_ID, VXS_BAD_ID);
    const struct flight *before = row_of(world, FLIGHTS, place);
    struct flight flight = before ? *before : (struct flight){.owner = 0};
    flight.owner = owner;
    return vxsi_copy_cold_row(&world->bodies.cold[FLIGHTS], &world->memory, place, &flight, sizeof flight);
}

/* ---- Platforms ---- */

vxs_status vxsi_check_route(const vxs_world *world, const vxs_route *route) {
    if (!route)
        return VXS_OK;
    REQUIRE(route->count <= VXS_MAX_ROUTE_POINTS && route->next < route->count && route->speed > 0 &&
                route->speed <= VXS_MAX_SPEED && within(route->wait, 0, VXS_MAX_ROUTE_WAIT) &&
                within(route->delay, 0, VXS_MAX_ROUTE_WAIT),
            VXS_BAD_ROUTE);
    REQUIRE(route->points, VXS_NULL_ARGUMENT);
    return vxsi_check_column(world, COLUMN_position, route->points, route->count);
}

size_t vxsi_route_size(const vxs_route *route) {
    return route ? sizeof(struct route) + route->count * sizeof *route->points : 0;
}

void vxsi_put_route(vxs_world *world, uint32_t place, const vxs_route *route) {
    struct route *row = vxsi_put_cold_row(&world->bodies.cold[ROUTES], place, vxsi_route_size(route));
    if (!route)
        return;
    *row = (struct route){route->speed, route->wait + 0.0, route->next, route->delay + 0.0};
    for (uint32_t i = 0; i < route->count; i++)
        row->points[i] = vec_add(route->points[i], NO_VECTOR);
}

vxs_status vxs_platform_set_route(vxs_world *world, vxs_body_id id, const vxs_route *route) {
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLATFORM, &place));
    TRY(vxsi_check_route(world, route));
    TRY(vxsi_reserve_cold_row(&world->bodies.cold[ROUTES], &world->memory, place, vxsi_route_size(route)));
    vxsi_put_route(world, place, route);
    if (!route)
        world->bodies.velocity[place] = NO_VECTOR;
    return VXS_OK;
}

vxs_status vxs_platform_get_route(vxs_world *world, vxs_body_id id, vxs_vec3 *points, vxs_route *route) {
    REQUIRE(points && route, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, VXS_TRAIT_PLATFORM, &place));
    const struct route *row = row_of(world, ROUTES, place);
    *route = (vxs_route){.points = points};
    if (points_in(row) == 0)
        return VXS_OK;
    *route = (vxs_route){points,    points_in(row), row->speed,
                         row->wait, row->wait_left, row->next % points_in(row)};
    memcpy(points, row->points, route->count * sizeof *points);
    return VXS_OK;
}
