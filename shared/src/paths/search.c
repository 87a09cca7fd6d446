#include "search.h"
#include "queue.h"

/* Metres that a leap, a ladder or a bank adds. */
#define AWKWARDNESS 2.0

static double distance_to_box(const vxs_box *box, vxs_vec3 point) {
    return flat_distance(
        point, (vxs_vec3){clamp(point.x, box->min.x, box->max.x), 0, clamp(point.z, box->min.z, box->max.z)});
}

static bool is_in_range(const struct search *search, int32_t tile_x, int32_t tile_z) {
    vxs_box around = box_grown(search->starts, TILE_SIDE * 0.5);
    return distance_to_box(&around, (vxs_vec3){TILE_SIDE * (tile_x + 0.5), 0, TILE_SIDE * (tile_z + 0.5)}) <=
           search->range;
}

static struct visit *visit_of(const struct search *search, struct region *region) {
    if (region->visit.search != search->number) {
        region->visit = (struct visit){DBL_MAX, .search = search->number};
        region->is_wanted = false;
    }
    return &region->visit;
}

static vxs_status reach(struct search *search, struct region *region, struct region *next, double spent) {
    region->visit.spent = spent;
    region->visit.next = next;
    double least_left = distance_to_box(&search->starts, region->middle) *
                        search->graph->build.terrain->blocks->least_path_cost;
    return vxsi_enqueue(&search->room->open, search->graph->memory, spent + least_left, region);
}

/* A costly region that is only a strip costs no more than its width. */
static double cost_between(const struct search *search, const struct region *a, const struct region *b) {
    const struct build *build = &search->graph->build;
    double distance = moves_freely(build) ? distance_between(point_in(build, a->anchor, search->goal.at.y),
                                                             point_in(build, b->anchor, search->goal.at.y))
                                          : distance_between(a->middle, b->middle);
    if (a->cost == b->cost)
        return distance * a->cost;
    const struct region *dear = a->cost > b->cost ? a : b;
    double cheap = lesser(a->cost, b->cost);
    return distance * cheap + (dear->cost - cheap) * clamp(dear->size / (double)TILE_SIDE, 1, distance) * 0.5;
}

static vxs_status expand(struct search *search, struct region *region) {
    struct tile *tile = region->anchor->tile;
    TRY(ready_tile(search->graph, tile));
    const struct region *after = region->visit.next;
    for (uint32_t at = region->first_link; at;) {
        const struct link *link = (const struct link *)tile->links.rows + at - 1;
        const struct tile *near = tile->near[link->near];
        struct region *from = (struct region *)near->regions.rows + link->region;
        at = link->next;
        struct visit *visit = visit_of(search, from);
        if (visit->closed || (near != tile && !is_in_range(search, near->x, near->z)))
            continue;
        double spent =
            region->visit.spent + cost_between(search, from, region) + link->is_awkward * AWKWARDNESS;
        /* Tiles meet only at their sides. Over open ground a path cuts the corner of the one in between. */
        if (after && !link->is_awkward && region->size > TILE_COLUMNS * 3 / 4 && from->cost == region->cost &&
            after->cost == region->cost && after->anchor->tile->x != near->x &&
            after->anchor->tile->z != near->z)
            spent = greater(region->visit.spent, after->visit.spent + cost_between(search, from, after));
        if (spent < visit->spent)
            TRY(reach(search, from, region, spent));
    }
    return VXS_OK;
}

static bool goes_on(const struct search *search) {
    return search->wanted > 0 && search->effort < search->allowance;
}

static vxs_status run(struct search *search) {
    while (goes_on(search) && search->room->open.count > 0) {
        struct region *region = vxsi_dequeue(&search->room->open);
        if (region->visit.closed)
            continue;
        region->visit.closed = true;
        search->wanted -= region->is_wanted;
        search->effort++;
        if (search->wanted > 0)
            TRY(expand(search, region));
    }
    return VXS_OK;
}

static double miss_of(const struct search *search, const struct spot *spot) {
    return distance_between(point_in(&search->graph->build, spot, search->goal.at.y), search->goal.at);
}

static vxs_status end_at(struct search *search, struct spot *spot, bool reaches_goal) {
    struct region *region = region_of(spot);
    region->last = spot;
    region->reaches_goal = reaches_goal;
    return reach(search, region, NULL, flat_distance(region->middle, feet_at(spot)) * region->cost);
}

/* Each region around the goal ends at its nearest spot from which the goal can be reached. */
static vxs_status start_at_goal(struct search *search, bool asks_mover) {
    struct table *nearest = &search->room->fallbacks;
    struct tile *tile;
    int32_t x;
    int32_t z;
    TRY(vxsi_tile_around(search->graph, search->goal.at, GOAL_COLUMNS, &tile, &x, &z));
    for (int32_t dz = -GOAL_COLUMNS; dz <= GOAL_COLUMNS; dz++) {
        for (int32_t dx = -GOAL_COLUMNS; dx <= GOAL_COLUMNS; dx++) {
            struct column column = column_in(tile, x + dx, z + dz);
            EACH_IN_COLUMN(spot, column)
            TRY(vxsi_enqueue(nearest, search->graph->memory, miss_of(search, spot), spot));
        }
    }
    while (nearest->count > 0) {
        struct spot *spot = vxsi_dequeue(nearest);
        struct waypoint end;
        if (visit_of(search, region_of(spot))->spent != DBL_MAX)
            continue;
        search->room->work += asks_mover ? 64 : 4;
        if (vxsi_finish(&search->graph->build, spot, &search->goal, asks_mover, &end))
            TRY(end_at(search, spot, true));
    }
    return run(search);
}

/* Queues the nearest spot of each region that has no way yet. */
static vxs_status add_fallbacks(struct search *search, int32_t x, int32_t z) {
    struct tile *tile;
    if (!is_in_range(search, x, z))
        return VXS_OK;
    search->effort++;
    TRY(vxsi_ready_tile_at(search->graph, x, z, &tile));
    struct region *regions = tile->regions.rows;
    bool any = false;
    for (uint32_t i = 0; i < tile->regions.count; i++) {
        if (!visit_of(search, &regions[i])->closed) {
            regions[i].last = regions[i].anchor;
            any = true;
        }
    }
    if (!any)
        return VXS_OK;
    EACH_SPOT(spot, tile) {
        struct region *region = region_of(spot);
        if (!region->visit.closed && miss_of(search, spot) < miss_of(search, region->last))
            region->last = spot;
    }
    search->room->work += TILE_COLUMNS / 4;
    for (uint32_t i = 0; i < tile->regions.count; i++)
        if (!regions[i].visit.closed)
            TRY(vxsi_enqueue(&search->room->fallbacks, search->graph->memory,
                             miss_of(search, regions[i].last), regions[i].last));
    return VXS_OK;
}

static vxs_status start_near_goal(struct search *search) {
    struct table *fallbacks = &search->room->fallbacks;
    vxs_cell goal = cell_holding(search->goal.at);
    for (int32_t ring = 0; goes_on(search); ring++) {
        for (int32_t dz = -ring; dz <= ring; dz++)
            for (int32_t dx = -ring; dx <= ring; dx += dz == ring || dz == -ring ? 1 : 2 * ring)
                TRY(add_fallbacks(search, (goal.x >> 3) + dx, (goal.z >> 3) + dz));
        /* No spot of a further ring is nearer than its side. A goal high up waits for no more than a few. */
        double known = ring < 4 ? TILE_SIDE * ring : TILE_SIDE * ring * ring * ring / 9.0;
        while (goes_on(search) && least_key(fallbacks) <= known) {
            bool is_there = least_key(fallbacks) <= search->goal.within && !search->is_out_of_range;
            struct spot *spot = vxsi_dequeue(fallbacks);
            if (!region_of(spot)->visit.closed)
                TRY(end_at(search, spot, is_there));
            TRY(run(search));
        }
    }
    return VXS_OK;
}

/* Of a goal beyond the range, the place on the line to it where the range ends. */
static void bring_goal_in_range(struct search *search) {
    vxs_vec3 goal = search->goal.at;
    vxs_vec3 from = {clamp(goal.x, search->starts.min.x, search->starts.max.x),
                     clamp(goal.y, search->starts.min.y, search->starts.max.y),
                     clamp(goal.z, search->starts.min.z, search->starts.max.z)};
    double distance = flat_distance(from, goal);
    search->goal.at.y = goal.y =
        clamp(goal.y, from.y - 2 * VXS_MAX_PATH_RANGE, from.y + 2 * VXS_MAX_PATH_RANGE);
    search->is_out_of_range = distance > search->range;
    if (search->is_out_of_range)
        search->goal.at = vec_add(from, vec_scaled(vec_sub(goal, from), search->range / distance));
}

vxs_status vxsi_search(struct search *search, struct start *starts, uint32_t count) {
    search->number = ++search->graph->last_search;
    search->room->open.count = search->room->fallbacks.count = 0;
    search->starts = (vxs_box){starts->feet, starts->feet};
    for (struct start *start = starts; start < starts + count; start++) {
        TRY(vxsi_join_start(search->graph, start));
        search->room->work += start->leg >= LEG_TRIED ? 64 : 8;
        if (!start->spot)
            continue;
        struct region *region = region_of(start->spot);
        visit_of(search, region);
        search->wanted += !region->is_wanted;
        region->is_wanted = true;
        search->starts = box_around(search->starts, (vxs_box){start->feet, start->feet});
        search->starts = box_around(search->starts, (vxs_box){feet_at(start->spot), feet_at(start->spot)});
    }
    bring_goal_in_range(search);
    for (int tries = 0; tries < 2 && goes_on(search) && !search->is_out_of_range; tries++)
        TRY(start_at_goal(search, tries == 1));
    return start_near_goal(search);
}
