/*
 * To a body that is aboard a hull and near nothing else, the hull is all the world there is. For its tick its
 * row of the arrays is in the hull's coordinates, so it moves, sleeps and walks on as it would on the ground.
 */
#ifndef VXS_BODIES_SHIP_FRAME_H
#define VXS_BODIES_SHIP_FRAME_H

#include "state.h"

struct ship_frame {
    const struct platform *ship; /* NULL for a body that stays in the world's coordinates */
    vxs_vec3 start;              /* its feet, in the hull's coordinates */
    double lowest;               /* that they may sink to */

    /* What it had in the world. */
    vxs_vec3 feet, velocity, momentum, wish;
    struct flat push;
    double yaw;
    uint16_t flags;

    bool has_strayed;
};

/* Metres on each axis. Nothing else is known to be absent further from its start. */
#define LONGEST_MOVE_ABOARD 1.0

/* A move that ends where something else may be does not count. */
ALWAYS_INLINE bool strays(struct ship_frame *frame, vxs_vec3 feet) {
    frame->has_strayed =
        feet.y < frame->lowest || !vec_within(vec_sub(feet, frame->start), LONGEST_MOVE_ABOARD);
    return frame->has_strayed;
}

/* Sets a frame for each of these places. */
void vxsi_enter_ship_frames(vxs_world *world, uint32_t first, uint32_t end, struct ship_frame *frames);
/* False for one that has strayed: it is as it was before, and has its move yet to make. */
bool vxsi_leave_ship_frame(vxs_world *world, uint32_t place, const struct ship_frame *frame);

#endif
