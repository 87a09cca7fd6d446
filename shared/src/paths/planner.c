#include "planner.h"
#include "../base/sort.h"
#include "parties.h"
#include "scout.h"

/* A tick's work for those who plan alone: so much, and more for each journey. Parties get twice that. */
#define WORK 2048U
#define WORK_A_JOURNEY 5U
#define WORK_A_PLAN 8U
/* Metres. A chaser plans to get so much nearer, unless that would leave it nearly there. */
#define HORIZON 16.0
#define NEARLY_THERE 4.0
/* It is dear to find that there is no way out. So many within these metres do not each find that alone. */
#define HERD 8U
#define BESIDE 6.0
/* Nor does one that is shut in look for leaps and narrow gaps more than once in so many tries. */
#define THOROUGH 3

/* `measured` is the last build whose jump was measured. */
static void read_for_plan(vxs_world *world, uint32_t place, struct build *measured,
                          struct traveller *traveller) {
    vxsi_read_traveller(world, row_of(world, JOURNEYS, place), traveller);
    if (!vxsi_is_same_build(measured, &traveller->build)) {
        *measured = traveller->build;
        vxsi_measure_jump(measured);
        world->atlas->room.work += 4 * WORK_A_PLAN;
    }
    traveller->build = *measured;
    if (traveller->target != NO_BODY)
        traveller->goal.at = vxsi_place_to_meet(world, traveller->grid, measured, traveller->target);
    traveller->distance = flat_distance(traveller->body.feet, traveller->goal.at);
    world->atlas->room.work += WORK_A_PLAN;
}

/* It rises only by as much as the goal has moved, so that no detour leads back into the same dead end. */
static uint32_t bar_for(const struct traveller *chaser) {
    const struct journey *journey = chaser->journey;
    double bar = chaser->distance - HORIZON;
    if (journey->bar > 0)
        bar = clamp(journey->bar + flat_distance(chaser->goal.at, journey->goal), bar - 2 * HORIZON, bar);
    return bar < NEARLY_THERE ? 0 : (uint32_t)bar;
}

/* Or else it is on a detour, and a straight line would lead it back into the dead end. */
static bool is_at_bar(const struct traveller *chaser) {
    const struct journey *journey = chaser->journey;
    return journey->bar == 0 ||
           flat_distance(chaser->body.feet, journey->goal) < journey->bar + 1.5 * NEARLY_THERE;
}

/* Counts those who wait for a plan beside it, and have its goal. With `are_lost` it sends them to one search.
 */
static uint32_t count_companions(const struct traveller *chaser, bool are_lost) {
    const vxs_world *world = chaser->world;
    const struct errand *errands = world->atlas->errands.rows;
    const vxs_vec3 *positions = world->bodies.position;
    uint32_t count = 0;
    for (const struct errand *errand = errands; errand < errands + world->atlas->errands.count; errand++) {
        struct journey *journey = row_of(world, JOURNEYS, errand->place);
        if (!journey || journey->target != chaser->journey->target ||
            distance_between(positions[errand->place], positions[chaser->place]) > BESIDE)
            continue;
        count++;
        journey->is_lost |= are_lost;
        journey->bar = are_lost ? 1 : journey->bar;
    }
    return count;
}

/* By a line or, for a walker after a body, by scouting. If neither will do, it is lost. */
static vxs_status plan_alone(void *context, struct graph *none) {
    const struct traveller *traveller = context;
    const struct build *build = &traveller->build;
    struct journey *journey = traveller->journey;
    struct workspace *room = &traveller->world->atlas->room;
    struct start start = {traveller->body.feet, traveller->body.flags & VXS_FLAG_ON_GROUND, .spot = NULL};
    struct course course = course_for(journey);
    (void)none;
    bool is_lost = journey->is_lost && traveller->distance >= journey->bar;
    bool scouts = !is_lost && traveller->target != NO_BODY && !moves_freely(build);
    uint32_t bar = scouts ? bar_for(traveller) : 0;
    journey->retries =
        (uint8_t)(journey->state == VXS_JOURNEY_BLOCKED ? (journey->retries + 1) % THOROUGH : 0);
    course.is_hasty = journey->retries > 0;
    bool tries_line = is_lost ? traveller->distance < HORIZON : bar == 0;
    if (tries_line)
        vxsi_lay_line(room, build, &start, &traveller->goal, journey->range,
                      build->terrain->blocks->least_path_cost, &course);
    else if (bar > 0 && is_at_bar(traveller) && vxsi_lay_lead(room, build, &start, &traveller->goal, &course))
        bar = (uint32_t)flat_distance(course.last, traveller->goal.at);
    if (course.count == 0 && scouts)
        TRY(vxsi_scout(room, build, &start, &traveller->goal, bar, journey->range, &course));
    if (course.count > 0 && !course.reaches_goal && count_companions(traveller, false) >= HERD) {
        count_companions(traveller, true);
        return VXS_OK;
    }
    journey->is_lost = course.count == 0;
    if (journey->is_lost) {
        /* It scouts again once it is past what stopped it. */
        journey->bar = !scouts ? journey->bar : bar > 0 ? bar : 1 + (uint32_t)(traveller->distance / 2);
        return VXS_OK;
    }
    journey->bar = bar;
    journey->goal = vec_add(traveller->goal.at, NO_VECTOR);
    vxsi_set_out(traveller->world, journey, build, &course);
    return VXS_OK;
}

static bool has_waited_longer(const void *first, const void *second) {
    const struct errand *a = first;
    const struct errand *b = second;
    return a->waited != b->waited ? a->waited > b->waited : a->id < b->id;
}

vxs_status vxsi_plan_journeys(vxs_world *world) {
    struct atlas *atlas = world->atlas;
    struct errand *first = atlas->errands.rows;
    const struct errand *end = first + atlas->errands.count;
    uint32_t most_work = WORK + WORK_A_JOURNEY * world->bodies.cold[JOURNEYS].row_count;
    struct build measured = {.terrain = NULL};
    struct traveller traveller;
    vxsi_sort(first, atlas->errands.count, sizeof *first, has_waited_longer);

    atlas->room.work = 0;
    for (struct errand *errand = first; errand < end; errand++) {
        const struct journey *journey = row_of(world, JOURNEYS, errand->place);
        if (atlas->room.work < most_work) {
            read_for_plan(world, errand->place, &measured, &traveller);
            TRY(vxsi_run_job(atlas, NULL, plan_alone, &traveller));
        }
        if (!journey->is_lost)
            errand->place = NO_BODY;
    }

    atlas->room.work = 0;
    most_work *= 2;
    for (struct errand *errand = first; errand < end && atlas->room.work < most_work; errand++) {
        if (errand->place == NO_BODY)
            continue;
        read_for_plan(world, errand->place, &measured, &traveller);
        TRY(vxsi_serve_party(&traveller, errand, end, most_work));
    }
    return VXS_OK;
}
