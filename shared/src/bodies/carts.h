/* Carts on rails. Off them a cart slides, by the move that any body makes. */
#ifndef VXS_BODIES_CARTS_H
#define VXS_BODIES_CARTS_H

#include "../move/body.h"
#include "state.h"

/* In the place of its move, it gives a cart on rails its velocity for this tick. On none it gives false, and
 * takes away its will. */
bool vxsi_drive_cart(vxs_world *world, uint32_t place, struct intent *intent);
/* Moves one of those at once, since it carries others. */
void vxsi_roll_solid_cart(vxs_world *world, uint32_t place);
/* Moves the rest, once the other bodies have moved. */
void vxsi_roll_carts(vxs_world *world);

#endif
