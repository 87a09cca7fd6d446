/* The vertical velocity in liquids and currents, and the way out onto a bank. */
#ifndef VXS_MOVE_LIQUIDS_H
#define VXS_MOVE_LIQUIDS_H

#include "tick.h"

double vxsi_swimming_rise(const struct tick *tick);
/* In a flow that has a part on y. */
double vxsi_rise_in_current(const struct tick *tick);
/* For a body with only its feet in a liquid. */
void vxsi_climb_bank(struct tick *tick);
/* For a swimmer in a liquid: unless it jumps or is thrown, it rises no further than the surface. */
void vxsi_stay_in_water(struct tick *tick);

#endif
