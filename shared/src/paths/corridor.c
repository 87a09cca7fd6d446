#include "corridor.h"
#include "legs.h"
#include "queue.h"

/* Metres of regions that one search over spots covers, and how many more it takes on to get to the end. */
#define PIECE 20.0
#define LAST_PIECE 8.0
/* The estimate leads by this much, and a little more off the straight line, so that few spots are looked at.
 */
#define GREED 1.1
#define STRAYING 0.02
/* What flies keeps so far from floors and ceilings, where there is room. */
#define CLEARANCE 0.25
#define LONGEST_RUN 96U

static vxs_status add(struct search *search, struct waypoint point) {
    struct waypoint *added = vxsi_append_row(&search->room->waypoints, search->graph->memory, sizeof point);
    REQUIRE(added, search->graph->memory->failure);
    *added = point;
    return VXS_OK;
}

static struct waypoint *last_point(const struct search *search) {
    return (struct waypoint *)search->room->waypoints.rows + search->room->waypoints.count - 1;
}

/* ---- Over spots ---- */

static double cost_of(const struct search *search, const struct spot *from, const struct spot *to,
                      enum leg leg) {
    static const double surcharges[] = {[LEG_ROUGH] = 0.25, [LEG_TRIED] = 1, [LEG_LEAP] = 2};
    const struct build *build = &search->graph->build;
    vxs_vec3 way = vec_sub(feet_at(to), feet_at(from));
    if (moves_freely(build))
        way.y =
            vxsi_point_in(build, to, search->goal.at.y).y - vxsi_point_in(build, from, search->goal.at.y).y;
    return (fabs(way.x) + fabs(way.z) + fabs(way.y) * 0.5) * (from->cost + to->cost) * 0.5 + surcharges[leg];
}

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
        search->work++;
        for (uint32_t i = 0; i < spot->entrance_count && !spot->visit.closed; i++) {
            const struct entrance *entrance = entrance_of(spot, i);
            struct spot *from = source_of(spot, entrance);
            double spent = spot->visit.spent + cost_of(search, from, spot, entrance->leg);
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

/* What moves freely keeps its height, and changes it within a column where the way on needs that. */
static vxs_status add_passage(struct search *search, const struct spot *from, const struct spot *to) {
    double low;
    double high;
    vxsi_find_passage(&search->graph->build, from, to, &low, &high);
    double clearance = lesser(CLEARANCE, (high - low) * 0.5);
    vxs_vec3 at = last_point(search)->at;
    double y = clamp(at.y, low + clearance, high - clearance);
    if (y != at.y)
        TRY(add(search, (struct waypoint){{at.x, y, at.z}, from->cost, LEG_GLIDE}));
    return add(search, (struct waypoint){{feet_at(to).x, y, feet_at(to).z}, to->cost, LEG_GLIDE});
}

static vxs_status add_piece(struct search *search, struct spot *first, struct spot *last) {
    TRY(search_spots(search, first, last));
    for (const struct spot *spot = first, *next; spot != last; spot = next) {
        next = spot->visit.next;
        if (moves_freely(&search->graph->build)) {
            TRY(add_passage(search, spot, next));
            continue;
        }
        /* A diver comes up where it is, since the next column may have a roof lower down. */
        vxs_vec3 risen = {feet_at(spot).x, next->y, feet_at(spot).z};
        if (spot->visit.leg == LEG_GLIDE && next->y > spot->y + 1 &&
            block_at(search->graph->build.terrain, cell_holding(risen))->def.liquid)
            TRY(add(search, (struct waypoint){risen, spot->cost, LEG_GLIDE}));
        TRY(add(search, (struct waypoint){feet_at(next), next->cost, spot->visit.leg}));
    }
    return VXS_OK;
}

static const struct region *region_after(const struct region *region, double metres) {
    for (const struct region *next; metres > 0 && (next = region->visit.next); region = next)
        metres -= flat_distance(region->middle, next->middle);
    return region;
}

static vxs_status add_ending(struct search *search, const struct region *last) {
    const struct build *build = &search->graph->build;
    struct waypoint end = {vxsi_point_in(build, last->last, search->goal.at.y), last->cost, LEG_GLIDE};
    if (moves_freely(build))
        TRY(add(search, end));
    bool goes_on = last->ending == ENDS_AT_GOAL && vxsi_finish(build, last->last, &search->goal, true, &end);
    return goes_on && !is_zero(vec_sub(end.at, last_point(search)->at)) ? add(search, end) : VXS_OK;
}

/* ---- Straightening ---- */

static bool is_on_foot(enum leg leg) {
    return leg == LEG_WALK || leg == LEG_ROUGH;
}

static bool is_in_line(const struct waypoint *a, const struct waypoint *b, const struct waypoint *c) {
    vxs_vec3 first = vec_sub(b->at, a->at);
    vxs_vec3 second = vec_sub(c->at, b->at);
    bool is_level = b->leg == LEG_WALK || (first.y == 0 && second.y == 0);
    bool is_upright =
        first.x == 0 && first.z == 0 && second.x == 0 && second.z == 0 && first.y * second.y > 0;
    return b->leg == c->leg && (b->leg == LEG_WALK || b->leg == LEG_GLIDE) &&
           (is_upright || (is_level && first.x * second.z == first.z * second.x &&
                           first.x * second.x + first.z * second.z > 0));
}

/* The leg of a straight line that can replace the points between two, at no more cost. */
static enum leg shortcut(struct search *search, const struct waypoint *from, const struct waypoint *to) {
    const struct build *build = &search->graph->build;
    if (!is_on_foot(to->leg) && !moves_freely(build) && from->at.y != to->at.y)
        return NO_LEG;
    struct stretch stretch =
        is_on_foot(to->leg) ? vxsi_march(build, from->at, to->at, true) : vxsi_glide(build, from->at, to->at);
    search->work += stretch.steps;
    if (stretch.obstruction || fabs(stretch.end.y - to->at.y) > SKIN)
        return NO_LEG;
    double cost = 0;
    for (const struct waypoint *point = from; point < to; point++)
        cost += greater(point[0].cost, point[1].cost);
    return stretch.cost <= cost / (double)(to - from) + SKIN ? stretch.leg : NO_LEG;
}

/* The furthest point that one leg gets to, found by halving. It sets that point's leg. */
static uint32_t furthest_from(struct search *search, struct waypoint *points, uint32_t from, uint32_t count) {
    enum leg first = points[from + 1].leg;
    uint32_t good = from + 1;
    while (good + 1 < count && is_in_line(&points[from], &points[good], &points[good + 1]))
        good++;
    uint32_t end = good + 1;
    while (end < count && end - from < LONGEST_RUN && first < LEG_TRIED &&
           (points[end].leg == first || (is_on_foot(first) && is_on_foot(points[end].leg))))
        end++;
    enum leg best = points[good].leg;
    for (uint32_t tried = end - 1; tried > good; tried = (good + end) / 2) {
        enum leg leg = shortcut(search, &points[from], &points[tried]);
        if (leg == NO_LEG) {
            end = tried;
        } else {
            good = tried;
            best = leg;
        }
    }
    points[good].leg = best;
    return good;
}

vxs_status vxsi_lay_course(struct search *search, const struct start *start, uint32_t most,
                           struct course *course) {
    const struct build *build = &search->graph->build;
    const struct region *region = region_of(start->spot);
    const struct region *last = region_after(region, DBL_MAX);
    struct spot *spot = start->spot;
    search->room->waypoints.count = 0;
    TRY(add(search, (struct waypoint){start->feet, spot->cost, LEG_WALK}));
    TRY(add(search, (struct waypoint){vxsi_point_in(build, spot, start->feet.y), spot->cost, start->leg}));
    do {
        region = region_after(region, PIECE);
        region = region_after(region, LAST_PIECE) == last ? last : region;
        struct spot *end = region == last ? last->last : region->anchor;
        TRY(add_piece(search, spot, end));
        spot = end;
    } while (region != last && most == 0);
    if (region == last)
        TRY(add_ending(search, last));

    struct waypoint *points = search->room->waypoints.rows;
    uint32_t count = search->room->waypoints.count;
    uint32_t kept = 1;
    uint32_t at = 0;
    while (at + 1 < count && kept != most) {
        at = furthest_from(search, points, at, count);
        points[kept++] = points[at];
    }
    *course = (struct course){points, kept, region == last && at + 1 == count, last->ending == ENDS_AT_GOAL,
                              vxsi_point_in(build, last->last, search->goal.at.y)};
    return VXS_OK;
}
