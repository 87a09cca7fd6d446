/*
 * In place of a move, a steady body goes on by its velocity, its fall and its push, if nothing new lies on
 * that way. See repeats.h for which bodies are steady.
 */
#ifndef VXS_BODIES_STEADY_H
#define VXS_BODIES_STEADY_H

#include "ship_frame.h"

#define MOVE_BATCH 256

struct places {
    uint32_t count;
    uint32_t list[MOVE_BATCH];
};

/* Bodies from some place on, sorted by the work that they need. A loop over those alike has few branches to
 * guess. */
struct batch {
    uint32_t first;
    struct ship_frame *frames; /* NULL, or one for each place */
    struct places work[5];
};

/* Each of the first two is for bodies in the air, and the number after it for those on the ground. */
enum { WHOLE_MOVE = 0, LOOK_AHEAD = 2, WITHIN_CELLS = 4 };

ALWAYS_INLINE void add_place(struct places *places, uint32_t place) {
    places->list[places->count++] = place;
}

/* NULL for a row in the world's coordinates. */
ALWAYS_INLINE struct ship_frame *frame_of(const struct batch *batch, uint32_t place) {
    return batch->frames && batch->frames[place - batch->first].ship ? &batch->frames[place - batch->first]
                                                                     : NULL;
}

/* Those that cannot go on are added to the ones that need a whole move. */
void vxsi_let_go_on(const vxs_world *world, struct batch *batch);

#endif
