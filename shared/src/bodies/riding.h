/* What riding does. A rider has no move of its own: it is put on its seat once the vehicle has moved. */
#ifndef VXS_BODIES_RIDING_H
#define VXS_BODIES_RIDING_H

#include "state.h"

/* At the start of a tick: a vehicle faces where its driver does. */
void vxsi_turn_vehicles(vxs_world *world);
/* Once the vehicles have moved. */
void vxsi_seat_riders(vxs_world *world);
/* After a call moved or turned a body: its riders come along, and jump if it did. */
void vxsi_bring_riders(vxs_world *world, uint32_t vehicle, bool teleported);
/* Before a body is removed: it gets off, and its riders stay where they are. */
void vxsi_end_riding(vxs_world *world, uint32_t place);
void vxsi_count_teleport(vxs_world *world, uint32_t place);

#endif
