/* The move that most ticks make: under a metre, and within a patch. */
#ifndef VXS_COLLIDE_SHORT_MOVE_H
#define VXS_COLLIDE_SHORT_MOVE_H

#include "patch.h"

/* False, with nothing moved, when the move is long, or is too large for a patch, or meets too many boxes. */
bool vxsi_move_in_patch(const struct terrain *terrain, struct patch *patch, const faces *outline,
                        const vxs_vec3 *from, const vxs_vec3 *delta, struct sweep *move);

#endif
