/*
 * A* over regions, backwards from the goal, so that one search serves every body that is going there. When
 * nothing more leads to the goal, it goes on from the place that is nearest to it, then from the next.
 */
#ifndef VXS_PATHS_SEARCH_H
#define VXS_PATHS_SEARCH_H

#include "course.h"

/* No search looks at more regions. */
#define MOST_EFFORT 32768U

struct search {
    struct graph *graph;
    struct workspace *room;
    struct goal goal;
    double range;
    uint32_t allowance; /* of regions */

    /* Set by the search. */
    uint32_t number, effort;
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
