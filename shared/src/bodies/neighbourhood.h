/*
 * Finds the bodies near every reporter in one pass over the pairs in the index, which costs half of a search
 * for each.
 */
#ifndef VXS_BODIES_NEIGHBOURHOOD_H
#define VXS_BODIES_NEIGHBOURHOOD_H

#include "index.h"
#include "shape.h"

/* The space that a body with this box went through in its last move. */
ALWAYS_INLINE vxs_box way_of(const vxs_world *world, uint32_t place, const vxs_box *box) {
    return box_swept(*box, vec_scaled(world->bodies.last_move[place], -1));
}

/* Once all bodies have moved. With few reporters, in a pile or without memory it finds nothing, and each
 * searches. */
void vxsi_find_neighbourhoods(vxs_world *world, uint32_t reporters);
/* Whether it is known that no other body is on a reporter's way. */
bool vxsi_has_way_to_itself(const vxs_world *world, uint32_t place);
/* As vxsi_each_body_near, for the way of a reporter. */
void vxsi_each_body_on_way(vxs_world *world, uint32_t place, const vxs_box *box, body_visitor *visit,
                           void *context);
void vxsi_free_neighbourhoods(vxs_world *world);

#endif
