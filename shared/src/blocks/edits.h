/* Writing cells and chunks. A write takes all its memory before it changes anything. */
#ifndef VXS_BLOCKS_EDITS_H
#define VXS_BLOCKS_EDITS_H

#include "terrain.h"

/* Corners inclusive. A column of chunks with nothing loaded is loaded as air. */
vxs_status vxsi_fill(struct terrain *terrain, struct memory *memory, vxs_cell min, vxs_cell max, uint32_t id);
vxs_status vxsi_set_chunk(struct terrain *terrain, struct memory *memory, vxs_cell chunk,
                          const uint16_t *ids);

#endif
