/*
 * A* over regions, backwards from the goal, so that one search serves every body that is going there. When
 * nothing more leads to the goal, it goes on from the place that is nearest to it, then from the next.
 */
#ifndef VXS_PATHS_SEARCH_H
#define VXS_PATHS_SEARCH_H

#include "ends.h"

/* No search looks at more regions. */
#define MOST_EFFORT 32768U

/* How a way ends, in its last region. */
enum { ENDS_AT_GOAL, ENDS_SHORT };

/* Room that searches use again. */
struct search_room {
    struct table open, fallbacks; /* queues */
    struct table waypoints;
};

struct search {
    struct graph *graph;
    struct search_room *room;
    struct goal goal;
    double range;
    uint32_t allowance; /* of regions */

    /* Set by the search. */
    uint32_t number, effort;
    uint32_t work; /* besides the effort, in units of about one step of a line */
    bool is_out_of_range;
    vxs_box starts;
    uint32_t wanted;
};

/* Joins the starts to spots, and searches until each has a way or the allowance is spent. */
vxs_status vxsi_search(struct search *search, struct start *starts, uint32_t count);

static inline bool has_way(const struct search *search, const struct start *start) {
    const struct visit *visit = start->spot ? &region_of(start->spot)->visit : NULL;
    return visit && visit->search == search->number && visit->closed;
}

#endif
