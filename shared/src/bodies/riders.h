/*
 * Who rides what. A vehicle's riders are linked by id, from its first_rider through their seats.
 *
 * Unpacked seats may name a vehicle that is not there, or form a circle. So they are linked on the next use
 * (`riders_linked`), and those that lead nowhere are dropped when the next tick begins (`riders_checked`).
 */
#ifndef VXS_BODIES_RIDERS_H
#define VXS_BODIES_RIDERS_H

#include "state.h"

/* The place of the body that it rides, or NO_BODY. */
uint32_t vxsi_vehicle_of(const vxs_world *world, uint32_t place);
/* Follows vehicles down to the one that rides nothing. In a circle, `depth` ends above VXS_MAX_RIDER_DEPTH.
 */
uint32_t vxsi_lowest_vehicle(const vxs_world *world, uint32_t place, uint32_t *depth);
/* The place of the rider that steers it, or else its own. They must be linked. */
uint32_t vxsi_find_driver(const vxs_world *world, uint32_t place);

/* Comes before any use of the links between ticks. */
void vxsi_link_riders(vxs_world *world);
/* At the start of a tick. */
void vxsi_check_riders(vxs_world *world);
/* Gives it this seat in place of any that it had. */
vxs_status vxsi_put_seat(vxs_world *world, uint32_t rider, struct seat seat);
void vxsi_drop_seat(vxs_world *world, uint32_t rider);
/* Likewise, and leaves the links to the caller. */
void vxsi_clear_seat(vxs_world *world, uint32_t rider);

/* A vehicle's first rider for NO_BODY, and NO_BODY after its last. */
uint32_t vxsi_next_rider(const vxs_world *world, uint32_t vehicle, uint32_t rider);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares a name */
#define EACH_RIDER(rider, world, vehicle)                                                                    \
    for (uint32_t rider = NO_BODY; (rider = vxsi_next_rider(world, vehicle, rider)) != NO_BODY;)
/* NOLINTEND(bugprone-macro-parentheses) */

ALWAYS_INLINE uint32_t driver_of(const vxs_world *world, uint32_t place) {
    return world->bodies.cold[SEATS].row_count > 0 && world->bodies.first_rider[place]
               ? vxsi_find_driver(world, place)
               : place;
}

/* After seats were unpacked. */
ALWAYS_INLINE void distrust_riders(vxs_world *world) {
    world->riders_linked = world->riders_checked = false;
}

#endif
