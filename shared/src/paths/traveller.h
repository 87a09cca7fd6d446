/* A body with a journey, as planning and following see it in one tick. */
#ifndef VXS_PATHS_TRAVELLER_H
#define VXS_PATHS_TRAVELLER_H

#include "journeys.h"

/* Seconds from one look at the ground ahead to the next. */
#define GLANCE 0.2

struct traveller {
    vxs_world *world;
    struct journey *journey;
    uint32_t place, target;      /* the target's place, or NO_BODY */
    const struct platform *grid; /* all that follows is in its coordinates */
    struct body body;
    struct build build; /* without its leaps */
    struct goal goal;
    double distance;   /* from the goal */
    bool is_way_level; /* as far as it has looked ahead in this tick, if it has */
};

/* The platforms must be listed. */
void vxsi_read_traveller(vxs_world *world, struct journey *journey, struct traveller *traveller);
/* After the moves: notes in each journey what its body met. */
void vxsi_note_moves(vxs_world *world);

#endif
