/* Steers each body along its journey, and notices when that needs a new plan. */
#ifndef VXS_PATHS_FOLLOWING_H
#define VXS_PATHS_FOLLOWING_H

#include "../bodies/state.h"
#include "atlas.h"

/* Plans, then steers. It leaves an errand in the atlas, by rising id, for each door that a body wants opened.
 */
vxs_status vxsi_follow_journeys(vxs_world *world);
/* After the moves: notes in each journey what its body met. */
void vxsi_note_moves(vxs_world *world);

#endif
