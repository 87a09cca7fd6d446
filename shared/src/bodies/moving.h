/* Between the arrays and move/: gives each body that moves by its steering its tick, unless it sleeps. */
#ifndef VXS_BODIES_MOVING_H
#define VXS_BODIES_MOVING_H

#include "state.h"

struct body vxsi_read_body(const vxs_world *world, uint32_t place);
/* After a change of its velocity or its flags. It wakes the body. */
void vxsi_write_body(vxs_world *world, uint32_t place, const struct body *body);
void vxsi_move_bodies(vxs_world *world);
/* Before a step: empties the patches that edits have outdated, and wakes the bodies that could feel one. */
void vxsi_notice_changes(vxs_world *world);
/* Only what a platform that has moved does to a body, with no move of its own. */
void vxsi_take_along(vxs_world *world, uint32_t place, const struct platform *platform, bool in_tick);

#endif
