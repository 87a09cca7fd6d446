/*
 * Which values a body's columns may hold: checked in calls, in stored bytes, and after writes to the open
 * arrays.
 */
#ifndef VXS_BODIES_CHECKS_H
#define VXS_BODIES_CHECKS_H

#include "state.h"

/* For vxsi_find_of_kind, beside VXS_TRAIT_PLAYER and VXS_TRAIT_PLATFORM. */
#define CREATURE 0

/* For the columns of numbers, as far as no world is needed. The values need not be aligned. */
vxs_status vxsi_check_values(uint32_t column, const void *values, uint32_t count);
vxs_status vxsi_check_column(const vxs_world *world, uint32_t column, const void *values, uint32_t count);
/* The same for bodies with these traits, as a platform may be larger. */
vxs_status vxsi_check_bodies_column(const vxs_world *world, uint32_t column, const void *values,
                                    const void *traits, uint32_t count);
/* For a search of bodies, which may be of any size. */
vxs_status vxsi_check_region(vxs_box box);
vxs_status vxsi_player_traits(uint32_t mode, uint32_t *traits);
vxs_status vxsi_creature_traits(uint32_t locomotion, uint32_t pose, uint32_t *traits);

/* Comes before any use of more than one body: while the arrays are open, they may hold anything. */
void vxsi_audit_open_arrays(vxs_world *world);
/* A body's place, with its values fit for use. */
vxs_status vxsi_find_body(vxs_world *world, vxs_body_id id, uint32_t *place);
/* The same, for a call that looks at platforms too. */
vxs_status vxsi_find_among_platforms(vxs_world *world, vxs_body_id id, uint32_t *place);
vxs_status vxsi_find_of_kind(vxs_world *world, vxs_body_id id, uint32_t kind, uint32_t *place);

#endif
