/* A small world with one of every part that a body can have. The fixtures of versions 2 and 3 were stored
 * from it. */
#ifndef SAMPLER_H
#define SAMPLER_H

#include "check.h"

enum { SAMPLE_LIFT = 1, SAMPLE_HORSE, SAMPLE_RIDER, SAMPLE_ARROW };

vxs_world *open_sampler(vxs_world_def def);

#endif
