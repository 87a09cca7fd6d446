/* What a world remembers and its API does not show. The reference mover must get that right too. */
#ifndef HIDDEN_H
#define HIDDEN_H

#include <voxstep.h>

enum { MAX_ZONES = 64, MAX_TOUCHES = 256 };

/* It has no padding, so that two can be compared by their bytes. */
struct hidden {
    vxs_vec3 momentum;
    double grace_left;
    uint32_t air_jumps_used, jump_waits, jump_held, at_wall, stopped;
    uint32_t aboard;
    vxs_vec3 placed;           /* a platform's, by assignment */
    uint32_t is_in[MAX_ZONES]; /* by block type */
    vxs_cell last_cell[MAX_ZONES];
    vxs_body_id touches[MAX_TOUCHES]; /* rising, and then zeros */
    uint32_t touch_count, unused;
};

struct hidden hidden_of(const vxs_world *world, vxs_body_id id);
/* The events that the next tick owes for bodies that went. False past the last. */
bool farewell_of(const vxs_world *world, uint32_t index, vxs_event *event);
bool has_body(const vxs_world *world, vxs_body_id id);

#endif
