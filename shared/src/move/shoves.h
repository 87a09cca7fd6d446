/* What platforms do to a body that is in their way. */
#ifndef VXS_MOVE_SHOVES_H
#define VXS_MOVE_SHOVES_H

#include "tick.h"

/* A platform moves it as far as all else allows. Lifted under a ledge by a shoulder, it slips past. */
struct sweep vxsi_moved_by(const struct tick *tick, const struct platform *platform, vxs_vec3 from,
                           vxs_vec3 delta);
/* After its own move: platforms that came into it shove it, or pass through it. */
void vxsi_yield_to_platforms(struct tick *tick);
/* After a move that ended with this box: whether a platform that was outside the body is in it, or went
 * through. */
bool vxsi_is_crushed(const struct collider *collider, const struct platform *platform, const vxs_box *box);

#endif
