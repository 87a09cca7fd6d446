/*
 * Where blocks were written since the last step: a map of tiles that wraps around, so that asking about a
 * place costs the same however many edits there were. It may say yes for a place far from any.
 */
#ifndef VXS_BLOCKS_CHANGES_H
#define VXS_BLOCKS_CHANGES_H

#include "../base/geometry.h"

/* A column is marked when a cell within so many of it changed. */
#define CHANGE_REACH 3
#define TILE_SHIFT 2
#define TILES 128U
#define LISTED_CHANGES 32U

struct changes {
    uint8_t marks[TILES * TILES / 8];
    uint32_t count;
    struct span listed[LISTED_CHANGES]; /* the first of them */
};

ALWAYS_INLINE uint32_t tile_at(int32_t tile_x, int32_t tile_z) {
    return (uint32_t)tile_x % TILES + (uint32_t)tile_z % TILES * TILES;
}

ALWAYS_INLINE bool is_near_changes(const struct changes *changes, int32_t x, int32_t z) {
    uint32_t tile = tile_at(x >> TILE_SHIFT, z >> TILE_SHIFT);
    return changes->marks[tile / 8] >> tile % 8 & 1;
}

/* A closer look, for cells that the map has marked. Unlike the map, it knows heights. */
bool vxsi_may_have_changed(const struct changes *changes, const struct span *cells);
void vxsi_mark_changes(struct changes *changes, vxs_cell min, vxs_cell max);

#endif
