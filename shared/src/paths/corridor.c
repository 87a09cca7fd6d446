#include "corridor.h"
#include "queue.h"

/* Metres of regions that one search over spots covers, and how many more it takes on to get to the end. */
#define PIECE 20.0
#define LAST_PIECE 8.0
/* The estimate leads by this much, and a little more off the straight line, so that few spots are looked at.
 */
#define GREED 1.1
#define STRAYING 0.02

/* Backwards, among the regions that the search has seen. Afterwards the visits lead from `first` to `last`.
 */
static vxs_status search_spots(struct search *search, struct spot *first, struct spot *last) {
    struct graph *graph = search->graph;
    struct table *open = &search->room->open;
    uint32_t number = ++graph->last_search;
    double greed = GREED * graph->build.terrain->blocks->least_path_cost;
    vxs_vec3 line = vec_sub(feet_at(last), feet_at(first));
    line = vec_scaled(line, STRAYING / (fabs(line.x) + fabs(line.z) + 1));
    open->count = 0;
    last->visit = (struct visit){.search = number};
    for (struct spot *spot = last; spot != first; spot = vxsi_dequeue(open)) {
        TRY(ready_tile(graph, spot->tile));
        search->room->work++;
        for (uint32_t i = 0; i < spot->entrance_count && !spot->visit.closed; i++) {
            const struct entrance *entrance = entrance_of(spot, i);
            struct spot *from = source_of(spot, entrance);
            vxs_vec3 way = vec_sub(point_in(&graph->build, spot, search->goal.at.y),
                                   point_in(&graph->build, from, search->goal.at.y));
            double spent = spot->visit.spent + cost_of_leg(from, spot, way, entrance->leg);
            if (from->visit.search == number ? from->visit.closed || spent >= from->visit.spent
                                             : region_of(from)->visit.search != search->number)
                continue;
            from->visit = (struct visit){spent, spot, number, .leg = entrance->leg};
            vxs_vec3 left = vec_sub(feet_at(from), feet_at(first));
            double estimate = (fabs(left.x) + fabs(left.z)) * greed + fabs(left.x * line.z - left.z * line.x);
            TRY(vxsi_enqueue(open, graph->memory, spent + estimate, from));
        }
        spot->visit.closed = true;
        /* It cannot happen, since the regions are linked. */
        REQUIRE(open->count > 0, VXS_INVALID_DATA);
    }
    return VXS_OK;
}

static const struct region *region_after(const struct region *region, double metres) {
    for (const struct region *next; metres > 0 && (next = region->visit.next); region = next)
        metres -= flat_distance(region->middle, next->middle);
    return region;
}

vxs_status vxsi_lay_course(struct search *search, const struct start *start, struct course *course) {
    const struct build *build = &search->graph->build;
    const struct region *region = region_of(start->spot);
    const struct region *last = region_after(region, DBL_MAX);
    struct spot *spot = start->spot;
    TRY(vxsi_begin_course(search->room, build, start));
    do {
        region = region_after(region, PIECE);
        region = region_after(region, LAST_PIECE) == last ? last : region;
        struct spot *end = region == last ? last->last : region->anchor;
        TRY(search_spots(search, spot, end));
        TRY(vxsi_add_spots(search->room, build, spot, end));
        spot = end;
    } while (region != last && course->most == 0);
    course->is_whole = region == last;
    course->reaches_goal = last->reaches_goal;
    course->last = point_in(build, last->last, search->goal.at.y);
    if (region == last)
        TRY(vxsi_add_ending(search->room, build, spot, &search->goal, last->reaches_goal));
    vxsi_straighten(search->room, build, course);
    return VXS_OK;
}
