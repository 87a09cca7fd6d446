/* Whether there is ground under a body that keeps to edges. */
#ifndef VXS_MOVE_EDGES_H
#define VXS_MOVE_EDGES_H

#include "../collide/collider.h"

struct footing {
    const struct collider *collider;
    const vxs_rules *rules;
    vxs_vec3 feet;
};

bool vxsi_is_supported(const struct footing *footing);
/*
 * Shortens a move that leads over an edge. True when the body is sure to be supported wherever the move ends,
 * at its present height.
 */
bool vxsi_keep_to_edges(const struct footing *footing, struct flat *move);

#endif
