/* The rarer questions that a tick asks about a standing body's place. They stay out of its hot loop. */
#ifndef VXS_PROBES_H
#define VXS_PROBES_H

#include "patch_move.h"
#include "push.h"
#include "senses.h"

/* Replaces a move that was blocked sideways by one over a step, if that gets further. No lift below `ledge`
 * is tried. */
void vxsi_step_up(vxs_world *world, uint32_t place, vxs_vec3 delta, double ledge, struct move *move);

bool vxsi_presses_wall(vxs_world *world, uint32_t place, struct flat wish);
/* Whether it presses a wall that would not be in its way if it were a little higher. */
bool vxsi_presses_bank(vxs_world *world, uint32_t place, struct flat wish);
bool vxsi_has_wet_feet(const vxs_world *world, vxs_vec3 feet);

bool vxsi_is_supported(vxs_world *world, uint32_t place, vxs_vec3 feet);
/* True when the body is sure to be supported wherever its asked move ends, at its present height. */
bool vxsi_is_far_from_edges(vxs_world *world, uint32_t place);
/* Shortens a move that leads over an edge, and gives the VXS_FLAG_BLOCKED_ bits of the parts it shortened. */
uint32_t vxsi_keep_to_edges(vxs_world *world, uint32_t place, vxs_vec3 *delta);

#endif
