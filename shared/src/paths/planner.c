#include "planner.h"
#include "../base/sort.h"
#include "../bodies/moving.h"
#include "../move/move.h"
#include "atlas.h"
#include "corridor.h"
#include "journeys.h"
#include "pilot.h"

/* A tick's work: so much, and more for each journey. Each unit is about one step along a line. */
#define WORK 4096U
#define WORK_A_JOURNEY 8U
#define WORK_A_COURSE 160U
#define WORK_A_REGION 2U
/*
 * Regions that are new to a search may have to be built. So it may only look at this many more than the one
 * before it did, and starts again in a later tick if that was not enough.
 */
#define NEW_REGIONS 96U
#define WORK_A_NEW_REGION 8U
/* A search of so many regions waits a tick, for more bodies to serve. */
#define LARGE_SEARCH 1024U
#define NEARBY 24.0 /* metres, within which a line is tried meanwhile */
#define MOST_IN_A_SEARCH 64U
/* So may those around a start, and a search takes on scattered starts only as it grows. */
#define REGIONS_A_PLACE 96U

/* A blocked body sets out again when it could get so much nearer. */
#define WORTH_A_WALK 1.5
#define LONGEST_FALL 10 /* seconds */

/* Where one line that leads to the goal ends. Its leg is NO_LEG if there is none. */
static struct waypoint line_to(const struct build *build, const struct start *start, const struct goal *goal,
                               double range, uint32_t *work) {
    struct waypoint end;
    bool leads_there = (start->on_ground || moves_freely(build)) &&
                       distance_between(start->feet, goal->at) <= range &&
                       vxsi_approach(build, start->feet, goal, true, &end, work);
    return leads_there ? end : (struct waypoint){.leg = NO_LEG};
}

/* Whether no way round could beat it, on ground that costs at least so much. */
static bool is_best(const struct waypoint *line, double least_cost) {
    return line->leg != NO_LEG && line->cost <= least_cost + SKIN;
}

static double least_cost_on_way(const struct start *start) {
    double least = DBL_MAX;
    for (const struct region *region = region_of(start->spot); region; region = region->visit.next)
        least = lesser(least, region->cost);
    return least;
}

/* ---- Journeys ---- */

/* The journeys of one build and one goal. */
struct party {
    vxs_world *world;
    const struct platform *grid;
    struct build build;
    struct goal goal;
    double range;
    uint32_t allowance, effort, work;
    uint32_t count, served, places_left;
    bool needs_more;
    struct journey *journeys[MOST_IN_A_SEARCH];
    struct start starts[MOST_IN_A_SEARCH];
    struct waypoint lines[MOST_IN_A_SEARCH][2];
};

static void follow_course(const struct party *party, struct journey *journey, const struct course *course) {
    vxs_vec3 feet = course->points->at;
    double left = distance_between(feet, course->last);
    bool is_blocked = journey->state == VXS_JOURNEY_BLOCKED;
    if (!course->reaches_goal &&
        left < (is_blocked ? journey->gap / STEPS_OF_DISTANCE + WORTH_A_WALK : 2 * NEAR_ENOUGH)) {
        vxsi_come_to_rest(party->world, journey, VXS_JOURNEY_BLOCKED,
                          is_blocked ? journey->gap / STEPS_OF_DISTANCE : left);
        return;
    }
    memset(journey->points, 0, room_for_points(journey) * sizeof *journey->points);
    feet = (vxs_vec3){rounded_to(feet.x, STEPS_OF_DISTANCE), rounded_to(feet.y, STEPS_OF_DISTANCE),
                      rounded_to(feet.z, STEPS_OF_DISTANCE)};
    for (uint32_t i = 0; i < course->count; i++) {
        vxs_vec3 at =
            vec_add(i ? course->points[i].at : feet, NO_VECTOR); /* without -0, which is not stored */
        journey->points[i] =
            (struct journey_point){within_bounds(party->build.terrain, at), (uint8_t)course->points[i].leg};
    }
    journey->next = 1;
    journey->count = (uint8_t)course->count;
    journey->then = !course->is_whole ? THEN_MORE : course->reaches_goal ? THEN_GOAL : THEN_NOTHING;
    journey->jump = party->build.jump;
    journey->gap = 0;
    journey->waited = 0;
    /* One that has given up on this way stays blocked, until it is seen to get further. */
    if (journey->setbacks < MOST_SETBACKS)
        journey->state = VXS_JOURNEY_WALKING;
}

/* It may be run a second time, and then goes on with those that the first run did not serve. */
static vxs_status search_for_party(void *context, struct graph *graph) {
    struct party *party = context;
    struct search search = {graph,        &party->world->atlas->room, party->goal,
                            party->range, party->allowance,           .work = 0};
    TRY(vxsi_search(&search, party->starts, party->count));
    party->effort = search.effort;
    for (uint32_t i = 0; i < party->count; i++) {
        struct journey *journey = party->journeys[i];
        struct waypoint *line = party->lines[i];
        struct course course = {line, 2, true, true, line[1].at};
        bool is_found = has_way(&search, &party->starts[i]);
        if (is_found && !is_best(&line[1], least_cost_on_way(&party->starts[i])))
            TRY(vxsi_lay_course(&search, &party->starts[i], room_for_points(journey), &course));
        if (i < party->served)
            continue;
        if (is_found)
            follow_course(party, journey, &course);
        else if (party->starts[i].spot && party->allowance < MOST_EFFORT)
            party->needs_more = true;
        else
            vxsi_come_to_rest(party->world, journey, VXS_JOURNEY_BLOCKED, 0);
        party->served++;
    }
    party->work += search.work + WORK_A_REGION * search.effort +
                   WORK_A_NEW_REGION * (search.effort < NEW_REGIONS ? search.effort : NEW_REGIONS);
    return VXS_OK;
}

static struct journey *journey_at(const vxs_world *world, uint32_t place) {
    return row_of(world, JOURNEYS, place);
}

static bool go_together(const vxs_world *world, uint32_t first, uint32_t second) {
    const struct journey *a = journey_at(world, first);
    const struct journey *b = journey_at(world, second);
    if (a->target != b->target || a->ship != b->ship || (!a->target && !is_zero(vec_sub(a->goal, b->goal))) ||
        a->within != b->within || a->range != b->range)
        return false;
    vxs_path_options options[] = {vxsi_options_of(a), vxsi_options_of(b)};
    const struct platform *grid = vxsi_grid_of(world, a->ship);
    struct build builds[] = {vxsi_build_of(world, grid, first, &options[0]),
                             vxsi_build_of(world, grid, second, &options[1])};
    return vxsi_is_same_build(&builds[0], &builds[1]);
}

static void join(struct party *party, uint32_t place) {
    const struct bodies *bodies = &party->world->bodies;
    struct journey *journey = journey_at(party->world, place);
    struct start start = {vxsi_feet_in(party->world, party->grid, place),
                          bodies->flags[place] & VXS_FLAG_ON_GROUND, .spot = NULL};
    if (party->places_left + party->count == 0 && flat_distance(start.feet, party->goal.at) > NEARBY)
        return;
    struct waypoint *line = party->lines[party->count];
    line[0] = (struct waypoint){.at = start.feet};
    line[1] = line_to(&party->build, &start, &party->goal, party->range, &party->work);
    journey->goal = vec_add(party->goal.at, NO_VECTOR);
    party->work += 4;
    if (is_best(&line[1], party->world->blocks.least_path_cost)) {
        follow_course(party, journey, &(struct course){line, 2, true, true, line[1].at});
        return;
    }
    bool is_apart = true;
    for (uint32_t i = 0; is_apart && i < party->count; i++)
        is_apart = flat_distance(start.feet, party->starts[i].feet) > TILE_SIDE;
    if (is_apart && party->places_left == 0)
        return;
    party->places_left -= is_apart;
    party->journeys[party->count] = journey;
    party->starts[party->count++] = start;
}

/* Serves the first errand, and as many of the later ones that go with it as the work allows. */
static vxs_status serve(vxs_world *world, struct errand *first, const struct errand *end,
                        uint32_t *work_left) {
    uint32_t leader = first->place;
    const struct journey *journey = journey_at(world, leader);
    vxs_path_options options = vxsi_options_of(journey);
    uint32_t target = journey->target ? vxsi_place_of(&world->bodies, journey->target) : NO_BODY;
    struct party party;
    memset(&party, 0, offsetof(struct party, journeys));
    party.world = world;
    party.grid = vxsi_grid_of(world, journey->ship);
    party.build = vxsi_build_of(world, party.grid, leader, &options);
    vxsi_measure_jump(&party.build);
    party.goal = (struct goal){
        target == NO_BODY ? journey->goal : vxsi_place_to_meet(world, party.grid, &party.build, target),
        vxsi_within_of(world, leader, target, journey->within)};
    party.range = journey->range;
    party.work = 32 + (uint32_t)(end - first) / 4;

    uint32_t known = 0;
    for (struct errand *errand = first; errand < end; errand++) {
        errand->is_in_party = errand->place != NO_BODY && go_together(world, leader, errand->place);
        uint32_t effort = errand->is_in_party ? journey_at(world, errand->place)->effort : 0;
        known = effort > known ? effort : known;
    }
    uint32_t delay = known >= LARGE_SEARCH;
    party.places_left = first->waited > delay ? 2 + known / REGIONS_A_PLACE : 0;
    for (struct errand *errand = first; errand < end; errand++)
        if (errand == first || (errand->is_in_party && party.count < MOST_IN_A_SEARCH &&
                                party.work + WORK_A_COURSE * party.count < *work_left))
            join(&party, errand->place);
    party.allowance = known + known / 64 + NEW_REGIONS;
    party.allowance = party.allowance < MOST_EFFORT ? party.allowance : MOST_EFFORT;
    vxs_status status =
        party.count ? vxsi_with_graph(world->atlas, &party.build, search_for_party, &party) : VXS_OK;

    /* All remember the effort, so that those who come later need not start small again. */
    uint32_t effort = party.needs_more ? party.allowance : party.effort / NEW_REGIONS * NEW_REGIONS;
    for (struct errand *errand = first; errand < end; errand++) {
        struct journey *member = errand->is_in_party ? journey_at(world, errand->place) : NULL;
        if (!member)
            continue;
        errand->place = NO_BODY;
        member->effort = (uint16_t)(effort > member->effort ? effort : member->effort);
        member->waited = party.needs_more && member->waited ? (uint16_t)(delay + 1) : member->waited;
    }
    *work_left -= party.work < *work_left ? party.work : *work_left;
    return status;
}

/* In the air, or in the middle of a feat, it first goes on as it was. */
static bool can_set_out(const vxs_world *world, const struct journey *journey) {
    uint32_t place = place_of_row(journey);
    struct body body = {.traits = world->bodies.traits[place], .flags = flags_on(world, journey)};
    bool is_busy = is_under_way(journey) && journey->points[journey->next].leg >= LEG_TRIED;
    return !is_suspended(world, place) && room_for_points(journey) >= 2 &&
           (body.flags & VXS_FLAG_ON_GROUND || (is_in_control(&body) && !is_busy));
}

static bool has_waited_longer(const void *first, const void *second) {
    const struct errand *a = first;
    const struct errand *b = second;
    return a->waited != b->waited ? a->waited > b->waited : a->id < b->id;
}

vxs_status vxsi_plan_journeys(vxs_world *world) {
    const struct cold_table *journeys = &world->bodies.cold[JOURNEYS];
    struct errand *errands = world->atlas->errands.rows;
    uint32_t count = 0;
    EACH_ROW(struct journey, journey, journeys) {
        if (!journey->waited || !can_set_out(world, journey))
            continue;
        uint32_t place = place_of_row(journey);
        errands[count++] = (struct errand){world->bodies.id[place], place, .waited = journey->waited};
        if (journey->waited < UINT16_MAX)
            journey->waited++;
    }
    vxsi_sort(errands, count, sizeof *errands, has_waited_longer);
    uint32_t work_left = WORK + WORK_A_JOURNEY * journeys->row_count;
    for (struct errand *errand = errands; errand < errands + count && work_left > 0; errand++)
        if (errand->place != NO_BODY)
            TRY(serve(world, errand, errands + count, &work_left));
    return VXS_OK;
}

/* ---- One path at once ---- */

struct query {
    struct atlas *atlas;
    struct start start;
    struct goal goal;
    double range;
    struct course course;
};

static vxs_status search_for_query(void *context, struct graph *graph) {
    struct query *query = context;
    struct search search = {graph, &query->atlas->room, query->goal, query->range, MOST_EFFORT, .work = 0};
    TRY(vxsi_search(&search, &query->start, 1));
    return has_way(&search, &query->start) ? vxsi_lay_course(&search, &query->start, 0, &query->course)
                                           : VXS_OK;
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
    struct waypoint line[2] = {{.at = query.start.feet}};
    uint32_t work = 0;
    line[1] = line_to(&build, &query.start, &goal, range, &work);
    bool is_straight = is_best(&line[1], world->blocks.least_path_cost);
    query.course = (struct course){line, 1U + is_straight, .reaches_goal = is_straight};
    if (!is_straight)
        TRY(vxsi_with_graph(atlas, &build, search_for_query, &query));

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
