/* Any box against the blocks, anywhere, by reading the chunks. */
#ifndef VXS_COLLIDE_SWEEP_H
#define VXS_COLLIDE_SWEEP_H

#include "../blocks/cursor.h"
#include "faces.h"

bool vxsi_overlaps_blocks(const struct terrain *terrain, const vxs_box *box);
/* How far a mover gets along one axis. */
double vxsi_sweep(struct cursor *cursor, const faces *mover, int axis, double delta);

#endif
