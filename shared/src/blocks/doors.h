/* Blocks that toggle, and which of them go together. Their shapes tell, so a game need not. */
#ifndef VXS_BLOCKS_DOORS_H
#define VXS_BLOCKS_DOORS_H

#include "terrain.h"

/* NULL when it toggles to nothing, or to a type that is not defined yet. */
static inline const struct block *toggled_block(const struct blocks *blocks, const struct block *block) {
    double id = block->def.toggles_to;
    return id >= 0 && id < blocks->count ? &blocks->types[(uint32_t)id] : NULL;
}

/* The same for a door or a gate, and NULL for a trapdoor. */
const struct block *vxsi_other_side_of_door(const struct blocks *blocks, const struct block *block);
/* This cell first, then its other half and the other wing. Gives how many, up to VXS_MAX_DOOR_CELLS. */
uint32_t vxsi_door_cells(const struct terrain *terrain, vxs_cell cell, vxs_cell *cells);

#endif
