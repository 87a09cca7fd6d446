/* A body that has too little room: it ducks, or gets out of the blocks that it is in. */
#ifndef VXS_MOVE_ROOM_H
#define VXS_MOVE_ROOM_H

#include "tick.h"

/* For a player: the stance that its controls ask for, as far as there is room. */
void vxsi_change_stance(struct tick *tick);
/* True when the body was in a block, and has been lifted out, has ducked or has been moved aside. */
bool vxsi_make_room(struct tick *tick);

#endif
