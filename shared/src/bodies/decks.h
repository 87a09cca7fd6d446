/* Keeps the list of platforms in step with the bodies that are platforms or solid. */
#ifndef VXS_BODIES_DECKS_H
#define VXS_BODIES_DECKS_H

#include "state.h"

/* Ready for use, or NULL for a body that is not built of blocks. It is good as a cold row is. */
struct hull *vxsi_hull_of(const vxs_world *world, uint32_t place);
/* Gives a platform a hull of air, and that size. There must be room for the row. */
struct hull *vxsi_put_hull(vxs_world *world, uint32_t place, vxs_cell size);
/* Brings the list up to date. Every search of it outside a tick starts with this. */
void vxsi_list_platforms(vxs_world *world);
/* After a call changed one of them. */
void vxsi_relist_platform(vxs_world *world, uint32_t place);
/* The list's entry of a platform. */
struct platform *vxsi_listed_platform(vxs_world *world, uint32_t place);
/* The listed platform with this id if it has a hull, and else the land. */
const struct platform *vxsi_grid_of(const vxs_world *world, vxs_body_id ship);
/* A body's feet in the coordinates of such a grid. */
vxs_vec3 vxsi_feet_in(const vxs_world *world, const struct platform *grid, uint32_t place);
/* At the end of a tick. */
void vxsi_rest_platforms(vxs_world *world);
/* Between ticks: in m/s, of the point of a platform that is here in the world. */
vxs_vec3 vxsi_platform_velocity(const vxs_world *world, const struct platform *platform, vxs_vec3 point);

#endif
