/* Finding a path, and sending a creature along one. */
#include "../bodies/checks.h"
#include "../paths/atlas.h"
#include "../paths/finding.h"
#include "../paths/journeys.h"

vxs_path_options vxs_default_path_options(void) {
    return (vxs_path_options){.within = 0.5, .max_drop = 3, .range = 128};
}

/* Gives the places of the body, and of the goal or NO_BODY. */
static vxs_status check(vxs_world *world, vxs_body_id id, const vxs_goal *goal,
                        const vxs_path_options *options, uint32_t *place, uint32_t *target) {
    REQUIRE(goal && options, VXS_NULL_ARGUMENT);
    TRY(vxsi_find_body(world, id, place));
    REQUIRE(!(world->bodies.traits[*place] &
              (VXS_TRAIT_PLATFORM | VXS_TRAIT_PROJECTILE | VXS_TRAIT_CART | VXS_TRAIT_LYING)),
            VXS_CANNOT_WALK);
    *target = NO_BODY;
    if (goal->body)
        TRY(vxsi_find_body(world, goal->body, target));
    REQUIRE(goal->body ? goal->body != id : is_within_bounds(&world->terrain, goal->point), VXS_BAD_GOAL);
    TRY(vxsi_check_values(COLUMN_speed, &options->speed, 1));
    REQUIRE(options->range > 0 && options->range <= VXS_MAX_PATH_RANGE, VXS_BAD_RANGE);
    REQUIRE(within(options->within, 0, VXS_MAX_PATH_RANGE) &&
                within(options->max_drop, 0, VXS_MAX_PATH_RANGE),
            VXS_BAD_PATH_OPTION);
    if (world->platform_count > 0)
        vxsi_audit_open_arrays(world);
    vxsi_list_platforms(world);
    return VXS_OK;
}

/* Aboard it is rounded, so that the same place of a ship under way is the same goal. */
static vxs_vec3 goal_in(const struct platform *grid, vxs_vec3 point) {
    vxs_vec3 own = point_into(&grid->now, point);
    const double steps = 65536;
    return grid->hull
               ? (vxs_vec3){rounded_to(own.x, steps), rounded_to(own.y, steps), rounded_to(own.z, steps)}
               : point;
}

static void put_in_world(vxs_world *world, const struct platform *grid, const vxs_path *path) {
    vxs_vec3 *points = world->atlas->points.rows;
    for (uint32_t i = 0; grid->hull && i < path->count; i++)
        points[i] = point_out_of(&grid->now, points[i]);
}

/* In the coordinates of a grid. */
static vxs_status find_from(vxs_world *world, const struct platform *grid, uint32_t place, vxs_vec3 feet,
                            uint32_t target, vxs_vec3 point, const vxs_path_options *options,
                            vxs_path *path) {
    struct build build = vxsi_build_of(world, grid, place, options);
    struct goal goal = {target == NO_BODY ? point : vxsi_place_to_meet(world, grid, &build, target),
                        vxsi_within_of(world, place, target, options->within)};
    return vxsi_find_path(world, build, feet, goal, options->range, path);
}

vxs_status vxs_find_path(vxs_world *world, vxs_body_id id, const vxs_goal *goal,
                         const vxs_path_options *options, vxs_path *path) {
    REQUIRE(path, VXS_NULL_ARGUMENT);
    uint32_t place;
    uint32_t target;
    TRY(check(world, id, goal, options, &place, &target));
    const struct platform *grid = vxsi_grid_of(world, vxsi_ship_for(world, place, target, goal->point));
    TRY(find_from(world, grid, place, vxsi_feet_in(world, grid, place), target, goal_in(grid, goal->point),
                  options, path));
    put_in_world(world, grid, path);
    return VXS_OK;
}

static bool is_same_journey(const struct journey *a, const struct journey *b) {
    return a->target == b->target && a->ship == b->ship &&
           (a->target || is_zero(vec_sub(a->goal, b->goal))) && a->within == b->within &&
           a->max_drop == b->max_drop && a->range == b->range && a->opens_doors == b->opens_doors &&
           a->climbs_walls == b->climbs_walls;
}

vxs_status vxs_creature_go_to(vxs_world *world, vxs_body_id id, const vxs_goal *goal,
                              const vxs_path_options *options) {
    uint32_t place;
    uint32_t target;
    TRY(check(world, id, goal, options, &place, &target));
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    const struct platform *grid = vxsi_grid_of(world, vxsi_ship_for(world, place, target, goal->point));
    /* Adding 0 turns -0, which is not stored, into 0. */
    struct journey wanted = {
        .goal = vec_add(goal_in(grid, goal->body ? world->bodies.position[target] : goal->point), NO_VECTOR),
        .ship = grid->id,
        .target = goal->body,
        .speed = options->speed > 0 ? options->speed : rules_of(world, place)->walk_speed,
        .within = options->within + 0.0,
        .max_drop = options->max_drop + 0.0,
        .range = options->range,
        .opens_doors = options->opens_doors,
        .climbs_walls = options->climbs_walls,
        .state = VXS_JOURNEY_PLANNING,
        .waited = 1,
        .felt = felt_by(world, place),
        .next = 1};
    struct journey *journey = row_of(world, JOURNEYS, place);
    /* So a game may call this in every tick. */
    if (journey && is_same_journey(journey, &wanted) &&
        (wanted.target || journey->state < VXS_JOURNEY_ARRIVED)) {
        journey->cruise = journey->speed == wanted.speed ? journey->cruise : 0;
        journey->speed = wanted.speed;
        return VXS_OK;
    }
    if (journey && room_for_points(journey) == JOURNEY_POINTS) {
        /* Until it has the new plan it keeps to the old one, and so finishes a jump. */
        wanted.next = journey->next;
        wanted.count = journey->ship == wanted.ship ? journey->count : 0;
        wanted.jump = journey->jump;
        wanted.effort = journey->effort;
        wanted.felt = journey->felt;
        wanted.is_jostled = journey->is_jostled;
        wanted.waited = journey->waited ? journey->waited : 1;
    } else {
        size_t size = sizeof wanted + JOURNEY_POINTS * sizeof(struct journey_point);
        TRY(vxsi_reserve_cold_row(&world->bodies.cold[JOURNEYS], &world->memory, place, size));
        journey = vxsi_put_cold_row(&world->bodies.cold[JOURNEYS], place, size);
    }
    memcpy(journey, &wanted, offsetof(struct journey, points));
    return VXS_OK;
}

vxs_status vxs_creature_get_journey(vxs_world *world, vxs_body_id id, vxs_journey *result) {
    REQUIRE(result, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    const struct journey *journey = row_of(world, JOURNEYS, place);
    *result = (vxs_journey){.state = VXS_JOURNEY_NONE};
    if (!journey)
        return VXS_OK;
    vxsi_list_platforms(world);
    vxs_vec3 goal = point_out_of(&vxsi_grid_of(world, journey->ship)->now, journey->goal);
    *result = (vxs_journey){{goal, journey->target}, vxsi_options_of(journey), journey->state};
    return VXS_OK;
}

vxs_status vxs_creature_get_path(vxs_world *world, vxs_body_id id, vxs_path *path) {
    REQUIRE(path, VXS_NULL_ARGUMENT);
    uint32_t place;
    TRY(vxsi_find_of_kind(world, id, CREATURE, &place));
    const struct journey *journey = row_of(world, JOURNEYS, place);
    *path = (vxs_path){.complete = journey && journey->state == VXS_JOURNEY_ARRIVED};
    if (!journey || journey->state != VXS_JOURNEY_WALKING || !is_under_way(journey))
        return VXS_OK;

    /* It holds only the stretch that it is on. The rest is found again from the end of that. */
    vxs_path_options options = vxsi_options_of(journey);
    uint32_t held = (uint32_t)(journey->count - journey->next);
    vxs_vec3 end = journey->points[journey->count - 1].at;
    vxsi_list_platforms(world);
    const struct platform *grid = vxsi_grid_of(world, journey->ship);
    TRY(find_from(world, grid, place, end, NO_BODY, journey->then == THEN_MORE ? journey->goal : end,
                  &options, path));
    vxs_vec3 *points = world->atlas->points.rows;
    uint32_t rest = journey->then == THEN_MORE ? path->count - 1 : 0;
    memmove(&points[held], &points[1], rest * sizeof *points);
    for (uint32_t i = 0; i < held; i++)
        points[i] = journey->points[journey->next + i].at;
    *path = (vxs_path){points, held + rest,
                       journey->then == THEN_MORE ? path->complete : journey->then == THEN_GOAL};
    put_in_world(world, grid, path);
    return VXS_OK;
}
