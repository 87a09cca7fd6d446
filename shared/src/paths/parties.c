#include "parties.h"
#include "corridor.h"

#define MOST_IN_A_SEARCH 64U
#define WORK_A_COURSE 160U
#define WORK_A_REGION 2U
/*
 * Regions that are new to a search may have to be built. So it may only look at this many more than the one
 * before it did, and starts again in a later tick if that was not enough.
 */
#define NEW_REGIONS 96U
#define WORK_A_NEW_REGION 8U
/* So may those around a start, and a search takes on scattered starts only as it grows. */
#define REGIONS_A_PLACE 96U
/* A search of so many regions waits a tick, for more bodies to serve. */
#define LARGE_SEARCH 1024U

struct party {
    const struct traveller *leader;
    uint32_t allowance, effort;
    uint32_t count, served, places_left;
    bool needs_more;
    struct journey *journeys[MOST_IN_A_SEARCH];
    struct start starts[MOST_IN_A_SEARCH];
};

static double least_cost_on_way(const struct start *start) {
    double least = DBL_MAX;
    for (const struct region *region = region_of(start->spot); region; region = region->visit.next)
        least = lesser(least, region->cost);
    return least;
}

/* It may be run a second time, and then goes on with those that the first run did not serve. */
static vxs_status search_for_party(void *context, struct graph *graph) {
    struct party *party = context;
    const struct traveller *leader = party->leader;
    struct workspace *room = &leader->world->atlas->room;
    struct search search = {graph, room, leader->goal, leader->journey->range, party->allowance, .effort = 0};
    TRY(vxsi_search(&search, party->starts, party->count));
    party->effort = search.effort;
    for (uint32_t i = 0; i < party->count; i++) {
        struct journey *journey = party->journeys[i];
        const struct start *start = &party->starts[i];
        struct course course = course_for(journey);
        bool is_found = has_way(&search, start);
        if (is_found && !vxsi_lay_line(room, &graph->build, start, &leader->goal, search.range,
                                       least_cost_on_way(start), &course))
            TRY(vxsi_lay_course(&search, start, &course));
        if (i < party->served)
            continue;
        party->served++;
        if (!is_found && start->spot && party->allowance < MOST_EFFORT) {
            party->needs_more = true;
            continue;
        }
        journey->goal = vec_add(leader->goal.at, NO_VECTOR);
        journey->is_lost = journey->bar > 0;
        if (is_found)
            vxsi_set_out(leader->world, journey, &graph->build, &course);
        else
            vxsi_come_to_rest(leader->world, journey, VXS_JOURNEY_BLOCKED, 0);
    }
    room->work += WORK_A_REGION * search.effort +
                  WORK_A_NEW_REGION * (search.effort < NEW_REGIONS ? search.effort : NEW_REGIONS);
    return VXS_OK;
}

static bool goes_with(const struct traveller *leader, uint32_t place) {
    const vxs_world *world = leader->world;
    const struct journey *a = leader->journey;
    const struct journey *b = row_of(world, JOURNEYS, place);
    if (a->target != b->target || a->ship != b->ship || (!a->target && !is_zero(vec_sub(a->goal, b->goal))) ||
        a->within != b->within || a->range != b->range)
        return false;
    vxs_path_options options = vxsi_options_of(b);
    struct build build = vxsi_build_of(world, leader->grid, place, &options);
    return vxsi_is_same_build(&leader->build, &build);
}

static void join(struct party *party, uint32_t place) {
    const vxs_world *world = party->leader->world;
    struct start start = {vxsi_feet_in(world, party->leader->grid, place),
                          world->bodies.flags[place] & VXS_FLAG_ON_GROUND, .spot = NULL};
    bool is_apart = true;
    for (uint32_t i = 0; is_apart && i < party->count; i++)
        is_apart = flat_distance(start.feet, party->starts[i].feet) > TILE_SIDE;
    if (is_apart && party->places_left == 0)
        return;
    party->places_left -= is_apart;
    party->journeys[party->count] = row_of(world, JOURNEYS, place);
    party->starts[party->count++] = start;
}

vxs_status vxsi_serve_party(const struct traveller *leader, struct errand *first, const struct errand *end,
                            uint32_t most_work) {
    vxs_world *world = leader->world;
    struct workspace *room = &world->atlas->room;
    struct party party;
    memset(&party, 0, offsetof(struct party, journeys));
    party.leader = leader;
    room->work += 32 + (uint32_t)(end - first) / 4;

    uint32_t known = 0;
    for (struct errand *errand = first; errand < end; errand++) {
        errand->is_in_party = errand->place != NO_BODY && goes_with(leader, errand->place);
        uint32_t effort =
            errand->is_in_party ? ((struct journey *)row_of(world, JOURNEYS, errand->place))->effort : 0;
        known = effort > known ? effort : known;
    }
    uint32_t delay = known >= LARGE_SEARCH;
    party.places_left = first->waited > delay ? 2 + known / REGIONS_A_PLACE : 0;
    for (struct errand *errand = first; errand < end; errand++)
        if (errand == first || (errand->is_in_party && party.count < MOST_IN_A_SEARCH &&
                                room->work + WORK_A_COURSE * party.count < most_work))
            join(&party, errand->place);
    party.allowance = known + known / 64 + NEW_REGIONS;
    party.allowance = party.allowance < MOST_EFFORT ? party.allowance : MOST_EFFORT;
    vxs_status status =
        party.count ? vxsi_run_job(world->atlas, &leader->build, search_for_party, &party) : VXS_OK;

    /* All remember the effort, so that those who come later need not start small again. */
    uint32_t effort = party.needs_more ? party.allowance : party.effort / NEW_REGIONS * NEW_REGIONS;
    for (struct errand *errand = first; errand < end; errand++) {
        struct journey *member = errand->is_in_party ? row_of(world, JOURNEYS, errand->place) : NULL;
        if (!member)
            continue;
        errand->place = NO_BODY;
        member->effort = (uint16_t)(effort > member->effort ? effort : member->effort);
        member->waited = party.needs_more && member->waited ? (uint16_t)(delay + 1) : member->waited;
    }
    return status;
}
