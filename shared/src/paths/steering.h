/* Sets a traveller's input for a tick, and asks for a door in its way to be opened. */
#ifndef VXS_PATHS_STEERING_H
#define VXS_PATHS_STEERING_H

#include "traveller.h"

void vxsi_steer_traveller(struct traveller *traveller);

#endif
