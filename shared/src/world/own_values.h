/* The calls on a body's mass, groups, constants and data, and on a platform's route. */
#ifndef VXS_WORLD_OWN_VALUES_H
#define VXS_WORLD_OWN_VALUES_H

#include "../bodies/state.h"

vxs_status vxsi_check_own_values(const vxs_own_values *own);
/* NULL is allowed, here and in the next two. */
vxs_status vxsi_check_route(const vxs_world *world, const vxs_route *route);
size_t vxsi_route_size(const vxs_route *route);
/* For these two there must be room. */
void vxsi_put_route(vxs_world *world, uint32_t place, const vxs_route *route);
void vxsi_put_data(vxs_world *world, uint32_t place, const double *data, uint32_t count);

#endif
