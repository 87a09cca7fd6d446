#include "finding.h"
#include "../move/move.h"
#include "atlas.h"
#include "corridor.h"
#include "rehearsal.h"

struct query {
    struct atlas *atlas;
    struct start start;
    struct goal goal;
    double range;
    struct course course;
};

static vxs_status search_for_query(void *context, struct graph *graph) {
    struct query *query = context;
    struct search search = {graph, &query->atlas->room, query->goal, query->range, MOST_EFFORT, .effort = 0};
    TRY(vxsi_search(&search, &query->start, 1));
    return has_way(&search, &query->start) ? vxsi_lay_course(&search, &query->start, &query->course) : VXS_OK;
}

static struct start start_at_rest(const struct build *build, vxs_vec3 feet) {
    struct body body = vxsi_body_at(build, feet, false);
    struct intent idle = {.slide_drag = build->slide_drag, .room_ahead = DBL_MAX};
    struct patch patch = {.state = 0};
    struct collider collider;
    begin_collider(&collider, build->terrain, &patch, standing_outline(build->width, build->height));
    for (uint32_t tick = 0; tick < LONGEST_FALL * build->rules->tick_rate && !is_in_control(&body); tick++)
        vxsi_move(&body, &idle, build->rules, &collider);
    return (struct start){body.feet, body.flags & VXS_FLAG_ON_GROUND, .spot = NULL};
}

vxs_status vxsi_find_path(vxs_world *world, struct build build, vxs_vec3 feet, struct goal goal, double range,
                          vxs_path *path) {
    TRY(vxsi_open_atlas(&world->atlas, &world->memory));
    struct atlas *atlas = world->atlas;
    vxsi_measure_jump(&build);
    struct query query = {atlas, start_at_rest(&build, feet), goal, .range = range};
    struct waypoint nowhere = {.at = query.start.feet};
    query.course = (struct course){&nowhere, .count = 1};
    if (!vxsi_lay_line(&atlas->room, &build, &query.start, &goal, range, world->blocks.least_path_cost,
                       &query.course))
        TRY(vxsi_run_job(atlas, &build, search_for_query, &query));

    uint32_t count = query.course.count;
    if (vxsi_reserve_rows(&atlas->points, &atlas->memory, sizeof(vxs_vec3), count + JOURNEY_POINTS) != VXS_OK)
        return world->memory.failure;
    vxs_vec3 *points = atlas->points.rows;
    *path = (vxs_path){points, 0, query.course.reaches_goal};
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || !is_zero(vec_sub(query.course.points[i].at, points[path->count - 1])))
            points[path->count++] = query.course.points[i].at;
    return VXS_OK;
}
