/*
 * Lists the bodies that each reporter may have met, in one pass over the pairs in the index. That costs a
 * fraction of a search for each.
 */
#ifndef VXS_BODIES_NEIGHBOURHOOD_H
#define VXS_BODIES_NEIGHBOURHOOD_H

#include "index.h"
#include "shape.h"

/* A body's neighbourhood is the first link of its list, and these bits. It is 0 for one that is alone. */
#define SEARCHES 0x80000000U    /* of its list, only the passes count */
#define NEAR_STRAYS 0x40000000U /* or near platforms; neither are in any list */
#define FIRST_LINK 0x3FFFFFFFU

enum closeness {
    APART,   /* all through the tick */
    NEAR,    /* apart now, but one may have passed through the other */
    UNCLEAR, /* anything */
    TOUCHING,
    PASSED /* a fast one went right through it, and is no longer on its way */
};

/* Links count from 1. */
struct link {
    uint32_t other; /* its place */
    uint32_t next;
    enum closeness closeness;
};

/* Once all bodies have moved. With few reporters, in a pile or without memory, each searches. */
void vxsi_find_neighbourhoods(vxs_world *world, bool has_many_reporters);
/* After that. False without memory. */
bool vxsi_add_pass(vxs_world *world, uint32_t reporter, uint32_t other);
void vxsi_free_neighbourhoods(vxs_world *world);

ALWAYS_INLINE uint32_t neighbourhood_in(const struct table *all, uint32_t place) {
    return place < all->count ? ((const uint32_t *)all->rows)[place] : SEARCHES;
}

ALWAYS_INLINE const struct link *link_at(const vxs_world *world, uint32_t link) {
    return (const struct link *)world->events.links.rows + link - 1;
}

#endif
