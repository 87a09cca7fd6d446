/* Entering and leaving triggers, in the terrain and on ships. */
#ifndef VXS_BODIES_TRIGGERS_H
#define VXS_BODIES_TRIGGERS_H

#include "../collide/line.h"
#include "state.h"

/* For a body whose box went along this line: reports what changed, and remembers the triggers that it is in.
 */
void vxsi_follow_triggers(vxs_world *world, uint32_t place, const struct line *line);

#endif
