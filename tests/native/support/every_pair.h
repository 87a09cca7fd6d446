/* The pushes of a tick against those of every pair, taken one by one. */
#ifndef EVERY_PAIR_H
#define EVERY_PAIR_H

#include <voxstep.h>

/* For a world without ghosts. Bodies whose push may be an estimate do not count. */
uint32_t count_wrong_pushes(vxs_world *world);

#endif
